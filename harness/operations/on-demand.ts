// The operations as the library exports them. Each is loaded by its first call, so importing the library is quick.
import { withStartingRig } from '../run/warm.ts';
import type { RunOptions } from './run.ts';

function onDemand<Args extends unknown[], Answer>(load: () => Promise<(...args: Args) => Promise<Answer>>) {
  return async (...args: Args): Promise<Answer> => (await load())(...args);
}

const runLoaded = onDemand(async () => (await import('./run.ts')).run);

/** Plays routines, or with no names all that have a check. A failed run is an answer; bad options throw. */
export function run(options: RunOptions = {}): ReturnType<typeof runLoaded> {
  // The browser starts while the rest of the harness loads.
  return withStartingRig(options, (rig) => runLoaded({ ...options, rig }));
}

export const approve = onDemand(async () => (await import('./approve.ts')).approve);
export const audit = onDemand(async () => (await import('./audit.ts')).audit);
export const check = onDemand(async () => (await import('./check.ts')).check);
export const doctor = onDemand(async () => (await import('./doctor.ts')).doctor);
export const init = onDemand(async () => (await import('./init.ts')).init);
export const installBrowser = onDemand(async () => (await import('./install-browser.ts')).installBrowser);
export const list = onDemand(async () => (await import('./list.ts')).list);
export const mergeReports = onDemand(async () => (await import('./merge-reports.ts')).mergeReports);
export const monkey = onDemand(async () => (await import('./monkey.ts')).monkey);
export const record = onDemand(async () => (await import('./record.ts')).record);
export const report = onDemand(async () => (await import('./report.ts')).report);
export const setup = onDemand(async () => (await import('./setup.ts')).setup);
export const smoke = onDemand(async () => (await import('./smoke.ts')).smoke);
export const tree = onDemand(async () => (await import('./tree.ts')).tree);
export const verifyPackaged = onDemand(async () => (await import('./verify-packaged.ts')).verifyPackaged);
export const watch = onDemand(async () => (await import('./watch.ts')).watch);
