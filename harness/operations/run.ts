import { availableParallelism } from 'node:os';
import type { Suite } from '../model/events.ts';
import type { SuiteReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import { wholeReport } from '../model/runs.ts';
import { projectRoot, type Selection, type SelectOptions, selectRoutines } from '../routine/index.ts';
import { changedRoutines, readHistory, settingsDigest } from '../run/changed.ts';
import { canBeFilmed, filmFailure, MOST_FILMSTRIPS } from '../run/filmstrip.ts';
import { outputFolder } from '../run/output-folder.ts';
import { type OutputOptions, Results } from '../run/results.ts';
import { Rig } from '../run/rig.ts';
import { runRoutine } from '../run/run-routine.ts';
import { takeShard } from '../run/shards.ts';
import { type Play, runSuite, type SuiteOptions } from '../run/suite.ts';
import { HarnessError } from '../support/errors.ts';

const MOST_WORKERS = 8;

export interface RunOptions extends OutputOptions, Partial<Omit<SelectOptions, 'suite'>>, Partial<SuiteOptions> {
  /** Root-relative paths and the sha256 that each must have. */
  expect?: Record<string, string>;
  browser?: string;
  headed?: boolean;
  /** `2/4` runs the second quarter of the routines. */
  shard?: string;
  /** Leaves out the routines that passed last time on the same files. */
  changed?: boolean;
  /** Replays each failure to picture its last seconds. On when there is an HTML reporter. */
  filmstrip?: boolean;
}

/** Chooses, from the routines that were selected, those to play. */
export type Narrow = (routines: Routine[], root: string) => Promise<Routine[]>;

/** Plays routines, or with no names all that have a check. A failed run is an answer; bad options throw. */
export async function run(options: RunOptions = {}): Promise<SuiteReport> {
  return wholeReport(await runLazily(options));
}

/** As `run`, but a long suite's reports stay on disk until they are read. */
export async function runLazily(options: RunOptions): Promise<Suite> {
  const rig = new Rig(options);
  try {
    const isAttached = typeof (options.overrides as { game?: unknown } | undefined)?.game === 'object';
    if (!isAttached && !options.changed) rig.warm();
    return await runSelection(rig, await select(options), options, options.changed ? onlyChanged(options) : undefined);
  } finally {
    await rig.close();
  }
}

export function select({ cwd = process.cwd(), names, tags, args, overrides }: RunOptions): Promise<Selection> {
  return selectRoutines({ cwd, names, tags, args, overrides, suite: true });
}

export function onlyChanged({ cwd = process.cwd(), out, browser }: RunOptions): Narrow {
  return async (routines, root) => changedRoutines(routines, await readHistory(outputFolder(root, cwd, out)), browser);
}

/** One command's worth of runs, on a rig that the caller keeps. */
export async function runSelection(rig: Rig, all: Selection, options: RunOptions, narrow?: Narrow): Promise<Suite> {
  const root = rootOf(all.routines, options.cwd ?? process.cwd());
  const { shard, invalid, ...dealt } = options.shard ? takeShard(all, options.shard) : { ...all, shard: undefined };
  const routines = narrow ? await narrow(dealt.routines, root) : dealt.routines;
  const workers = workersFor(routines, options);
  const total = routines.length + invalid.length;

  const results = await Results.open({ ...options, command: 'run', root, shard, total, workers });
  results.leaveOut('unchanged', dealt.routines.length - routines.length);
  for (const { name, file, error } of invalid) await results.recordError({ name, file }, error);
  if (options.bail && invalid.length > 0) results.leaveOut('notRun', routines.length);
  else await runSuite(routines, player(rig, options), results, { ...options, workers });
  return results.finish();
}

/** Results belong to the routines' own project, also when it is run from outside. */
function rootOf(routines: Routine[], cwd: string): string {
  const [root, other] = new Set(routines.map((routine) => routine.root));
  return root !== undefined && other === undefined ? root : projectRoot(cwd);
}

function workersFor(routines: Routine[], { workers, headed }: RunOptions): number {
  if (workers !== undefined && !(Number.isInteger(workers) && workers > 0)) {
    throw new HarnessError('usage', `The number of workers must be 1 or more, not ${workers}.`);
  }
  const sharesOnePage = routines.some(({ settings }) => settings.game.kind === 'attach');
  const wanted = workers ?? (headed ? 1 : Math.min(availableParallelism(), MOST_WORKERS));
  return Math.min(routines.length, sharesOnePage ? 1 : wanted);
}

function player(shared: Rig, options: RunOptions): Play {
  const { expect, signal, browser, reporters = [] } = options;
  const wantsHtml = reporters.some((choice) => typeof choice === 'string' && /^html(=|$)/.test(choice));
  let filmstripsLeft = (options.filmstrip ?? wantsHtml) ? MOST_FILMSTRIPS : 0;

  return async (routine, place, worker) => {
    const rig = shared.forWorker(worker);
    const report = await runRoutine(rig, routine, { ...place, expect, signal });
    if (filmstripsLeft > 0 && canBeFilmed(report)) {
      filmstripsLeft--;
      report.result.filmstrip = await filmFailure(rig, routine, report, { ...place, signal });
    }
    return { ...report, settingsDigest: settingsDigest(routine, browser) };
  };
}
