// Many routines on a few workers.
import path from 'node:path';
import type { ErrorCode, RunReport } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';
import { type Results, type RunPlace, saveReport } from './results.ts';

/** Plays one routine once. Workers count from 0, and each plays one routine at a time. */
export type Play = (routine: Routine, place: RunPlace, worker: number) => Promise<RunReport>;

export interface SuiteOptions {
  workers: number;
  /** How many more times a routine that failed is tried. */
  retries?: number;
  /** Start nothing after the first run that is not ok. */
  bail?: boolean;
  signal?: AbortSignal;
}

/** Errors that another try may not meet. */
const PASSING_TROUBLE: (ErrorCode | undefined)[] = ['browser_failed', 'wall_timeout', 'sync_timeout', 'load_failed'];

export async function runSuite(
  routines: Routine[],
  play: Play,
  results: Results,
  options: SuiteOptions,
): Promise<void> {
  const { workers, bail, signal } = options;
  const queue = routines.values();
  let waiting = routines.length;
  let stopped = false;

  const work = async (worker: number): Promise<void> => {
    for (const routine of queue) {
      if (stopped || signal?.aborted) return;
      waiting--;
      const tryOnce = (place: RunPlace): Promise<RunReport> => play(routine, place, worker);
      const { result, error } = await results.record(routine, (place) => withRetries(tryOnce, place, options));
      stopped ||= (bail === true && !result.ok) || error === 'no_browser' || error === 'cancelled';
    }
  };
  await Promise.all(Array.from({ length: workers }, (_, worker) => work(worker)));

  results.leaveOut('notRun', waiting);
  if (waiting > 0 && !stopped) {
    const error = new HarnessError('cancelled', `Interrupted with ${counted(waiting, 'routine')} still to run.`);
    await results.recordError({ name: 'suite' }, error);
  }
}

async function withRetries(
  tryOnce: (place: RunPlace) => Promise<RunReport>,
  place: RunPlace,
  { retries = 0, signal }: SuiteOptions,
): Promise<RunReport> {
  const retried: NonNullable<RunReport['retried']> = [];
  let { runDir } = place;
  let report = await tryOnce(place);
  while (retried.length < retries && isWorthRetrying(report) && !signal?.aborted) {
    const reportPath = path.join(runDir, `try-${retried.length + 1}.json`);
    await saveReport({ ...report, reportPath });
    retried.push({ verdict: report.result.verdict, reportPath });
    runDir = path.join(place.runDir, `retry-${retried.length}`);
    report = await tryOnce({ ...place, runDir });
  }
  return retried.length > 0 ? { ...report, retried } : report;
}

function isWorthRetrying({ result, error }: RunReport): boolean {
  return result.status === 'fail' || PASSING_TROUBLE.includes(error);
}
