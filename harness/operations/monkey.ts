import type { RunReport, SuiteReport } from '../model/results.ts';
import type { Routine, Step } from '../model/routine.ts';
import { labelOf, wholeReport } from '../model/runs.ts';
import { followedBy, inlineRoutine, type SelectOptions, selectOne } from '../routine/index.ts';
import { hunt } from '../run/monkey/hunt.ts';
import { type FreshOptions, playFresh } from '../run/play/play-fresh.ts';
import { changedBetween, overrule } from '../run/play/verdict.ts';
import type { Rig } from '../run/rig.ts';
import { type OutputOptions, Results } from '../run/suite/results.ts';
import { type WarmOptions, withRig } from '../run/warm.ts';
import { framesOf } from '../steps/fields.ts';
import { Explorer } from '../steps/monkey/explorer.ts';
import { NOTEBOOK, type NotedStep } from '../steps/monkey/play.ts';
import { counted } from '../support/words.ts';
import type { RunOptions } from './run.ts';

const NAME = 'monkey';
const DEFAULT_DURATION = '600s';
/** Short rounds leave short trails, and long ones reach what takes time. So each is twice as long as the last. */
const FIRST_ROUND_SECONDS = 20;

export interface MonkeyOptions
  extends OutputOptions,
    WarmOptions,
    Partial<Pick<SelectOptions, 'args' | 'overrides'>>,
    Pick<RunOptions, 'expect' | 'signal'> {
  /** A routine that is played first, in every round. Its `fail` goes on guarding the game. */
  routine?: string;
  /** Ends that routine's `fail` with the routine. */
  dropFail?: boolean;
  /** Game time in all, as a routine writes it: `600s`, `36000f`. By default ten minutes. */
  duration?: string | number;
  /** Predicates, as a routine writes them. */
  fail?: unknown[];
  ending?: unknown;
  keys?: string[];
  targets?: string[];
  commands?: string[];
}

/** Hunts for a fault with random play, and writes the shortest routine that it can find which shows it. */
export async function monkey(options: MonkeyOptions = {}): Promise<SuiteReport> {
  const routine = await routineOf(options);
  return withRig(options, async (rig) => {
    const results = await Results.open({ ...options, command: NAME, root: routine.root, total: 1 });
    const { expect, signal } = options;
    await results.record({ name: NAME, args: {} }, (place) => playRounds(rig, routine, { ...place, expect, signal }));
    return wholeReport(await results.finish());
  });
}

/** A routine whose last step is the monkey. */
async function routineOf(options: MonkeyOptions): Promise<Routine> {
  const { cwd = process.cwd(), args, overrides, keys, targets, commands, ending, fail } = options;
  const body = {
    steps: [{ monkey: { keys, targets, commands, ending } }, { wait: options.duration ?? DEFAULT_DURATION }],
    fail,
  };
  const own = await inlineRoutine({ cwd, name: NAME, body, overrides, args: options.routine ? undefined : args });
  const first = options.routine === undefined ? undefined : await selectOne({ ...options, cwd }, options.routine);
  const [step, wait] = own.steps as [Step, Step];
  const timed = { ...step, frames: framesOf(wait as NotedStep, (first ?? own).settings.fps) };
  const sequel = { ...own, steps: [timed] };
  if (!first) return sequel;
  const both = followedBy(first, sequel);
  return options.dropFail ? { ...both, fail: own.fail } : both;
}

/** Starts the game afresh for each round. The monkey keeps what it has learnt. */
async function playRounds(rig: Rig, routine: Routine, options: FreshOptions): Promise<RunReport> {
  const { seed, fps, maxWallMs } = routine.settings;
  const began = performance.now();
  const step = routine.steps.at(-1) as NotedStep;
  const explorer = new Explorer(seed);
  const reports: RunReport[] = [];
  let left = step.frames ?? 0;
  let length = FIRST_ROUND_SECONDS * fps;
  do {
    const frames = Math.ceil(left < 1.5 * length ? left : length);
    const round: NotedStep = { ...step, frames, [NOTEBOOK]: { trail: [], explorer } };
    const settings = { ...routine.settings, maxWallMs: maxWallMs && Math.ceil(began + maxWallMs - performance.now()) };
    const played = { ...routine, settings, steps: routine.steps.with(-1, round) };
    const report = await hunt(rig, played, options, (each) => playFresh(rig, each, options));
    reports.push(report);
    const { startFrame = 0, endFrame = 0 } = report.result.steps.at(-1) ?? {};
    left -= Math.max(1, endFrame - startFrame);
    if (endFrame - startFrame >= frames) length *= 2;
  } while (left > 0 && reports.at(-1)?.result.ok);
  return sumUp(reports, fps);
}

/** The last round's report, with the totals of all. */
function sumUp(reports: RunReport[], fps: number): RunReport {
  const [first, last] = [reports[0], reports.at(-1)] as [RunReport, RunReport];
  const total = (of: 'frames' | 'gameTimeMs' | 'wallMs'): number =>
    reports.reduce((sum, { result }) => sum + result.metrics[of], 0);
  const [frames, wallMs] = [total('frames'), total('wallMs')];
  const framesPerSecond = Math.round((frames * 1000) / Math.max(1, wallMs));
  const metrics = { ...last.result.metrics, frames, wallMs, gameTimeMs: total('gameTimeMs'), framesPerSecond };
  const routine = { ...labelOf(last.result.routine), name: NAME, seed: last.result.routine.seed };
  const report = { ...last, result: { ...last.result, metrics, routine } };

  const { ok, outcome, monkey: found } = last.result;
  if (last.error) return report;
  if (!ok || !found) return overrule(report, outcome);
  const played = `${counted(Math.round(frames / fps), 'second')} of play over ${counted(reports.length, 'start')}`;
  const detail = `no fault in ${counted(found.moves, 'move')} and ${counted(found.states, 'state')}: ${played}`;
  return overrule(report, changedBetween(first, last) ?? { ...outcome, detail });
}
