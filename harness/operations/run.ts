import { availableParallelism } from 'node:os';
import type { Suite } from '../model/events.ts';
import type { SuiteReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import { wholeReport } from '../model/runs.ts';
import { inlineRoutine, projectRoot, type Selection, type SelectOptions, selectRoutines } from '../routine/index.ts';
import type { Coverage } from '../run/coverage/index.ts';
import { runRoutine } from '../run/play/run-routine.ts';
import type { Rig } from '../run/rig.ts';
import { browserStamp, changedRoutines, readHistory, settingsDigest } from '../run/suite/changed.ts';
import { canBeFilmed, filmFailure, MOST_FILMSTRIPS } from '../run/suite/filmstrip.ts';
import { outputFolder } from '../run/suite/output-folder.ts';
import { type OutputOptions, Results } from '../run/suite/results.ts';
import { onEverySeed, type Seeds } from '../run/suite/seeds.ts';
import { takeShard } from '../run/suite/shards.ts';
import { type Play, runSuite, type SuiteOptions } from '../run/suite/suite.ts';
import { type WarmOptions, withStartingRig } from '../run/warm.ts';
import { asHarnessError, HarnessError } from '../support/errors.ts';

const MOST_WORKERS = 8;

export interface RunOptions
  extends OutputOptions,
    WarmOptions,
    Partial<Omit<SelectOptions, 'suite' | 'mayBeEmpty'>>,
    Partial<SuiteOptions> {
  /** A routine as data, in the forms of a file, to play in place of `names`. Its paths start from `cwd`. */
  routine?: object;
  /** Root-relative paths and the sha256 that each must have. */
  expect?: Record<string, string>;
  /** Reruns every pass without its input, and fails it if that passes too. */
  control?: boolean;
  /** Plays each routine once for each of these, and adds `suite.seeds`. */
  seeds?: Seeds;
  /** Writes which lines of the game ran to coverage/tmp, for `c8 report`. */
  coverage?: boolean;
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
export function runLazily(options: RunOptions): Promise<Suite> {
  return withStartingRig(options, async (rig) =>
    runSelection(rig, await select(options), options, onlyChanged(options)),
  );
}

export async function select(options: RunOptions): Promise<Selection> {
  const { control, seeds } = options;
  const { routines, invalid } = await load(options);
  const controlled = control ? routines.map((routine) => ({ ...routine, control: routine.control || true })) : routines;
  return { routines: seeds === undefined ? controlled : onEverySeed(controlled, seeds), invalid };
}

async function load({ cwd = process.cwd(), routine, names, tags, args, overrides }: RunOptions): Promise<Selection> {
  if (routine === undefined) return selectRoutines({ cwd, names, tags, args, overrides, suite: true });
  if (names?.length || tags?.length) throw new HarnessError('usage', 'Give a routine, or names and tags, not both.');
  const name = String((routine as { name?: unknown } | null)?.name ?? 'inline');
  return { routines: [await inlineRoutine({ cwd, name, body: routine, args, overrides })], invalid: [] };
}

export function onlyChanged(options: RunOptions): Narrow | undefined {
  const { cwd = process.cwd(), out, changed, expect, coverage } = options;
  // An earlier pass says nothing of the caller's hashes, and covers no line.
  if (!changed || expect || coverage) return undefined;
  return async (routines, root) =>
    changedRoutines(routines, await readHistory(outputFolder(root, cwd, out)), browserStamp(options));
}

/** One command's worth of runs, on a rig that the caller keeps. */
export async function runSelection(rig: Rig, all: Selection, options: RunOptions, narrow?: Narrow): Promise<Suite> {
  const root = rootOf(all.routines, options.cwd ?? process.cwd());
  const { shard, invalid, ...dealt } = options.shard ? takeShard(all, options.shard) : { ...all, shard: undefined };
  const routines = narrow ? await narrow(dealt.routines, root) : dealt.routines;
  const workers = workersFor(routines, options);
  const total = routines.length + invalid.length;

  const results = await Results.open({ ...options, command: 'run', root, shard, total, workers });
  const coverage = options.coverage ? new (await import('../run/coverage/index.ts')).Coverage(root) : undefined;
  results.leaveOut('unchanged', dealt.routines.length - routines.length);
  for (const { name, file, error } of invalid) await results.recordError({ name, file }, error);
  if (options.bail && invalid.length > 0) results.leaveOut('notRun', routines.length);
  else await runSuite(routines, player(rig, options, coverage), results, { ...options, workers });
  try {
    results.coverage = await coverage?.write(shard);
  } catch (error) {
    await results.recordError({ name: 'coverage' }, asHarnessError(error));
  }
  return results.finish();
}

/** Results belong to the routines' own project, also when it is run from outside. */
export function rootOf(routines: Routine[], cwd: string): string {
  const [root, other] = new Set(routines.map((routine) => routine.root));
  return root !== undefined && other === undefined ? root : projectRoot(cwd);
}

export function workersFor(routines: Routine[], { workers, headed }: RunOptions): number {
  if (workers !== undefined && !(Number.isInteger(workers) && workers > 0)) {
    throw new HarnessError('usage', `The number of workers must be 1 or more, not ${workers}.`);
  }
  const sharesOnePage = routines.some(({ settings }) => settings.game.kind === 'attach');
  const wanted = workers ?? (headed ? 1 : Math.min(availableParallelism(), MOST_WORKERS));
  return Math.min(routines.length, sharesOnePage ? 1 : wanted);
}

function player(shared: Rig, options: RunOptions, coverage: Coverage | undefined): Play {
  const { expect, signal, reporters = [] } = options;
  const browser = browserStamp(shared.options);
  const wantsHtml = reporters.some((choice) => typeof choice === 'string' && /^html(=|$)/.test(choice));
  let filmstripsLeft = (options.filmstrip ?? wantsHtml) ? MOST_FILMSTRIPS : 0;

  return async (routine, place, worker) => {
    const rig = shared.forWorker(worker);
    const report = await runRoutine(rig, routine, { ...place, ...coverage?.measure(), expect, signal });
    if (filmstripsLeft > 0 && canBeFilmed(report)) {
      filmstripsLeft--;
      report.result.filmstrip = await filmFailure(rig, routine, report, { ...place, signal });
    }
    return { ...report, settingsDigest: settingsDigest(routine, browser) };
  };
}
