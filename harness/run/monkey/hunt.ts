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
import { type FreshOptions, playFresh } from '../play/play-fresh.ts';
import type { Rig } from '../rig.ts';
import { type Fault, faultOf } from './fault.ts';
import { type Replay, Shrinker } from './shrink.ts';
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
  const monkey = { seed, moves, states, ...(fault && { fault: fault.kind, shrunk }) };
  return { ...report, result: { ...report.result, monkey } };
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

  /** Hasty replays come first. If they were misled, it is done again with care, and at worst nothing is left out. */
  async shrink({ result }: RunReport, deadline: number): Promise<Shrunk> {
    const { trail, explorer } = this.step[NOTEBOOK];
    const { signal, onProgress } = this.options;
    const [what = ''] = result.outcome.detail.replace(/^monkey.*?: /, '').split('\n');
    const description = `Found by the monkey with seed ${explorer?.seed}: ${shorten(what, 200)}`;
    let replays = 0;
    const mayGoOn = (): boolean => replays < MOST_REPLAYS && performance.now() < deadline && !signal?.aborted;

    const hasHaste = this.fault.kind === 'hang' || this.fault.kind === 'soft-lock';
    for (const isHasty of hasHaste ? [true, false] : [false]) {
      const replay: Replay = (moves) => {
        replays++;
        onProgress?.(result.outcome.frame, `shrinking: replay ${replays}, ${counted(moves.length, 'move')}`);
        return this.replay(moves, isHasty);
      };
      const moves = await new Shrinker(trail, replay, mayGoOn).shrink(this.fault.kind !== 'soft-lock');
      const written = await this.write(moves, description);
      if (written.reproduces || moves === trail) return { ...written, replays };
    }
    return { ...(await this.write(trail, description)), replays };
  }

  private async replay(moves: Move[], isHasty: boolean): Promise<Move[] | undefined> {
    const { routine, fault } = this;
    const notebook: Notebook = { trail: [], replay: moves };
    const after = this.after.map((check) => ({ ...check, isHasty }));
    const steps = [...this.before, { type: 'monkey', [NOTEBOOK]: notebook }, ...after];
    const { hangMs } = routine.settings;
    const isShort = isHasty && fault.kind === 'hang';
    const settings = { ...routine.settings, hangMs: isShort ? Math.min(hangMs, SHORT_HANG_MS) : hangMs };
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
