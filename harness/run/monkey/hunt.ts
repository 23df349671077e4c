// Plays a routine that has a monkey in it, and turns what the monkey finds into a routine of its own.
import path from 'node:path';
import type { Shrunk } from '../../model/monkey.ts';
import type { RunReport } from '../../model/results.ts';
import type { Routine, Step } from '../../model/routine.ts';
import { selectRoutines } from '../../routine/index.ts';
import { NOTEBOOK, type Notebook, type NotedStep } from '../../steps/monkey/play.ts';
import { type Move, waitFor } from '../../steps/monkey/walk.ts';
import { writeWhole } from '../../support/files.ts';
import { counted, shorten } from '../../support/words.ts';
import { type FreshOptions, playFresh } from '../play-fresh.ts';
import type { Rig } from '../rig.ts';
import { type Fault, faultOf } from './fault.ts';
import { Shrinker } from './shrink.ts';
import { routineText, withRepeats } from './write.ts';

const FILE = 'shrunk.yaml';
const MOST_REPLAYS = 400;
/** A hang that is already known need not be sat out on every replay. */
const SHORT_HANG_MS = 600;

type Noted = NotedStep & { [NOTEBOOK]: Notebook };

const isNoted = (step: Step): step is Noted => NOTEBOOK in step;

/** `play` makes the run itself. Its report comes back with `monkey`, and after a fault with the shrunk routine. */
export async function hunt(
  rig: Rig,
  given: Routine,
  options: FreshOptions,
  play: (routine: Routine) => Promise<RunReport>,
): Promise<RunReport> {
  const deadline = performance.now() + (given.settings.maxWallMs ?? Number.POSITIVE_INFINITY);
  const steps = given.steps.map((step) => (step.type === 'monkey' ? { [NOTEBOOK]: { trail: [] }, ...step } : step));
  const routine = { ...given, steps };
  const report = await play(routine);

  const step = steps.filter(isNoted).findLast((each) => each[NOTEBOOK].status);
  const explorer = step?.[NOTEBOOK].explorer;
  if (!step || !explorer) return report;
  const fault = step[NOTEBOOK].status === 'finished' ? undefined : faultOf(report, routine);
  const found = fault && new Finding(rig, routine, step, fault, options);
  const shrunk = await found?.shrink(report, deadline);
  const { seed, moves, stateCount: states } = explorer;
  return { ...report, result: { ...report.result, monkey: { seed, moves, states, fault: fault?.kind, shrunk } } };
}

class Finding {
  private readonly before: Step[];
  /** The check that the moves are followed by. */
  private readonly after: Step[];

  constructor(
    private readonly rig: Rig,
    private readonly routine: Routine,
    private readonly step: Noted,
    private readonly fault: Fault,
    private readonly options: FreshOptions,
  ) {
    this.before = routine.steps.slice(0, routine.steps.indexOf(step));
    this.after = fault.kind === 'soft-lock' ? [{ type: 'responds', ending: step.ending } as Step] : [];
  }

  async shrink({ result }: RunReport, deadline: number): Promise<Shrunk> {
    const { trail } = this.step[NOTEBOOK];
    const { signal, onProgress } = this.options;
    const mayGoOn = (): boolean => shrinker.replays < MOST_REPLAYS && performance.now() < deadline && !signal?.aborted;
    const replay = (moves: Move[]): Promise<Move[] | undefined> => {
      onProgress?.(result.outcome.frame, `shrinking: replay ${shrinker.replays}, ${counted(moves.length, 'move')}`);
      return this.replay(moves);
    };
    const shrinker: Shrinker = new Shrinker(trail, replay, mayGoOn);
    const [what = ''] = result.outcome.detail.replace(/^monkey.*?: /, '').split('\n');
    const description = `Found by the monkey with seed ${this.step[NOTEBOOK].explorer?.seed}: ${shorten(what, 200)}`;

    const moves = await shrinker.shrink();
    const shortest = await this.write(moves, description);
    // Only a game that is not exact, or a replay that was wrongly taken for a hang, comes to this.
    const written = shortest.reproduces || moves === trail ? shortest : await this.write(trail, description);
    return { ...written, replays: shrinker.replays };
  }

  private async replay(moves: Move[]): Promise<Move[] | undefined> {
    const { routine, fault } = this;
    const notebook: Notebook = { trail: [], replay: moves };
    const steps = [...this.before, { type: 'monkey', [NOTEBOOK]: notebook }, ...this.after];
    const hangMs = Math.min(routine.settings.hangMs, fault.kind === 'hang' ? SHORT_HANG_MS : Number.POSITIVE_INFINITY);
    const settings = { ...routine.settings, hangMs };
    if (!(await this.shows({ ...routine, steps, until: [], expect: [], watch: [], settings }))) return undefined;

    const { trail } = notebook;
    const last = trail.at(-1);
    // A hung page cannot say how far it got.
    const wasCutShort = last?.steps[0]?.type === 'wait' && fault.kind !== 'hang';
    return wasCutShort ? trail.with(-1, { ...last, steps: [waitFor(Math.max(1, last.frames))] }) : trail;
  }

  private async shows(routine: Routine): Promise<boolean> {
    const { outDir, runDir, expect, signal } = this.options;
    const options = { outDir, runDir: path.join(runDir, 'replay'), expect, signal, finalPicture: false };
    const report = await playFresh(this.rig, routine, { ...options, beforeLoad: async () => this.warm() });
    return faultOf(report, routine)?.signature === this.fault.signature;
  }

  /** The next replay's page is made while this one plays. */
  private warm(): void {
    const { kind } = this.routine.settings.game;
    if (kind !== 'attach' && kind !== 'app') this.rig.warm();
  }

  /** Writes the routine, then reads and plays that file as `harness run` would. */
  private async write(moves: Move[], description: string): Promise<Omit<Shrunk, 'replays'>> {
    const { routine, before, fault, options } = this;
    const inputs = withRepeats(moves.flatMap(({ steps, pauses }) => (pauses ? [...steps, waitFor(0)] : steps)));
    const file = path.join(options.runDir, FILE);
    const draft = { routine, before, steps: [...inputs, ...this.after], fault, description };
    const text = await routineText(draft, options.runDir);
    await writeWhole(file, text);
    const [loaded] = (await selectRoutines({ cwd: routine.root, names: [file] })).routines;
    return { path: file, text, steps: inputs.length, reproduces: loaded !== undefined && (await this.shows(loaded)) };
  }
}
