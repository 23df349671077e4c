import type { Rect, Size } from '../../model/geometry.ts';
import type { Json } from '../../model/json.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Aim, Conventions, Need } from '../../model/nodes.ts';
import type { Place } from '../../model/places.ts';
import type { Player } from '../../model/player.ts';
import type { Predicate, Reading } from '../../model/predicates.ts';
import type { CallProbe, Goal, Progress } from '../../model/probe.ts';
import type { BrowserInfo, OutcomeKind, VisualCheck } from '../../model/results.ts';
import type { Routine, Script, Step } from '../../model/routine.ts';
import type { Viewport } from '../../model/settings.ts';
import type { Span } from '../../model/source.ts';
import type { Stage } from '../../model/stage.ts';
import { describeStep } from '../../steps/describe.ts';
import { framesIn } from '../../steps/fields.ts';
import { findStep, withDefaults } from '../../steps/index.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';
import { RunFailed } from '../session/ending.ts';
import type { GamePage } from '../session/game-page.ts';
import type { Hands } from '../session/input.ts';
import type { Session } from '../session/session.ts';
import { requireNodes } from '../session/uses.ts';
import { judgeChecks, type Met } from './checks.ts';
import type { Evidence } from './evidence.ts';
import { Frames } from './frames.ts';
import { bind, lastFrameOf } from './plan.ts';

/** Takes each input step, to play it as it is written or to do something else in its place. */
export type PlayInput = (step: Step, player: Player, asWritten: () => Promise<void>) => Promise<void>;

export interface InputOptions {
  playInput?: PlayInput;
  /** The input is left out, and so what only it would bring about may be missing. The checks still get their say. */
  isControl?: boolean;
}

/** Plays one routine on a started session: the Player that its steps see. */
export class Playthrough implements Player {
  readonly input: Hands;
  readonly stage: Stage;
  readonly probe: CallProbe;
  private readonly frames: Frames;
  private readonly page: GamePage;
  /** Why a control run cannot be called a pass, should none of its checks fail. */
  doubt: HarnessError | undefined;
  private step: Step | undefined;
  private depth = 0;
  private stepsPlayed = 0;

  constructor(
    private readonly session: Session,
    readonly routine: Routine,
    readonly conventions: Conventions,
    readonly evidence: Evidence,
    readonly options: InputOptions = {},
  ) {
    ({ input: this.input, stage: this.stage, page: this.page } = session.live);
    this.probe = this.page.call;
    this.frames = new Frames(this.page, evidence);
  }

  get frame(): number {
    return this.page.frame;
  }

  get viewport(): Viewport {
    return this.page.viewport;
  }

  get isControl(): boolean {
    return this.options.isControl ?? false;
  }

  async call(script: Script): Promise<void> {
    if (!this.isControl) await requireNodes(this.probe, script.uses, this.frame);
    await this.playScript(script);
  }

  /** Plays a script's steps and judges its checks. Gives the `until` that was met, if it has any. */
  async playScript(script: Script): Promise<Met | undefined> {
    await this.frames.arm(script, 'precondition-already-met');
    await this.play(script.steps);
    const met = await judgeChecks(script, this);
    await this.frames.disarm();
    return met;
  }

  async play(steps: Step[]): Promise<void> {
    const outer = this.step;
    this.depth++;
    for (const [index, step] of steps.entries()) {
      this.step = step;
      await this.playStep(step);
      await this.pauseBetween(step, steps[index + 1]);
    }
    this.depth--;
    this.step = outer;
  }

  async improvise(steps: Step[]): Promise<void> {
    for (const [index, step] of steps.entries()) {
      await findStep(step.type)?.run(withDefaults(step), this);
      await this.pauseBetween(step, steps[index + 1]);
    }
  }

  async guarded(predicate: Predicate, work: () => Promise<void>): Promise<void> {
    const fail = [{ predicate, span: this.step?.span }];
    await this.frames.arm({ args: this.frames.args, until: [], fail }, 'fail');
    await work();
    await this.rest();
    await this.frames.disarm();
  }

  pursue(goal: Goal, lastFrame: number): Promise<Progress> {
    return this.frames.pursue(goal, lastFrame);
  }

  async advance(frames: number): Promise<void> {
    if (frames > 0) await this.pursue({ kind: 'frames' }, this.frame + frames);
  }

  pause(ms: number): Promise<void> {
    return this.advance(framesIn(ms, this.routine.settings.fps));
  }

  async waitUntil(predicate: Predicate, maxFrames = this.routine.settings.maxFrames): Promise<void> {
    const from = this.frame;
    const progress = await this.pursue(
      { kind: 'holds', ...bind(predicate, this.frames.args) },
      lastFrameOf([predicate], from, maxFrames),
    );
    if (progress.why !== 'last-frame') return;
    this.timeOut(`it did not hold in ${counted(this.frame - from, 'frame')}: ${progress.detail}`);
  }

  async read(predicate: Predicate): Promise<Reading> {
    await this.rest();
    const { misused, ...reading } = await this.probe('read', bind(predicate, this.frames.args));
    if (misused) throw new HarnessError('unreadable', reading.detail);
    return reading;
  }

  rest(): Promise<void> {
    return this.frames.rest();
  }

  async aim(place: Place, need: Need = 'pressed'): Promise<Aim> {
    const { maxFrames } = this.routine.settings;
    const progress = await this.pursue({ kind: 'aim', place, need, args: this.frames.args }, this.frame + maxFrames);
    if (progress.why === 'reached' && progress.aim) return progress.aim;
    return this.fail(`${'detail' in progress ? progress.detail : ''} (waited ${counted(maxFrames, 'frame')})`);
  }

  async evaluate(js: string, keepAs?: string): Promise<Json> {
    const { maxFrames } = this.routine.settings;
    await this.probe('startScript', { script: js }, this.frames.args, keepAs);
    const progress = await this.pursue({ kind: 'script' }, this.frame + maxFrames);
    if (progress.why === 'reached') return progress.value ?? null;
    return this.fail(
      progress.why === 'script-threw' ? progress.detail : `it was still awaiting after ${counted(maxFrames, 'frame')}`,
    );
  }

  reload(): Promise<void> {
    return this.page.reload();
  }

  resize(size: Size): Promise<void> {
    return this.page.resize(size);
  }

  async capture(clip?: Rect): Promise<Uint8Array> {
    await this.rest();
    const png = await this.page.capture(clip);
    if (!clip) this.evidence.screen = { frame: this.frame, png };
    return png;
  }

  savePicture(name: string, png: Uint8Array, listed = false): Promise<string> {
    return this.evidence.savePicture(name, png, listed ? this.frame : undefined);
  }

  recordVisual(check: VisualCheck): void {
    this.evidence.visual.push(check);
  }

  async browserInfo(): Promise<BrowserInfo> {
    this.evidence.renderer ??= await this.probe('renderer');
    return { version: await this.page.tab.browserVersion(), renderer: this.evidence.renderer };
  }

  note(detail: string): void {
    this.evidence.note(detail);
  }

  passed(detail: string): void {
    if (!this.evidence.verdicts.includes(detail)) this.evidence.verdicts.push(detail);
  }

  troubleBehind(ending: unknown): ReturnType<Player['troubleBehind']> {
    return this.session.troubleBehind(ending);
  }

  fail(detail: string): never {
    return this.end('step', this.aboutStep(detail));
  }

  timeOut(detail: string): never {
    return this.end('timeout', this.aboutStep(detail));
  }

  end(kind: OutcomeKind, detail: string, span: Span | undefined = this.step?.span): never {
    throw new RunFailed({ kind, frame: this.frame, detail, span });
  }

  private async pauseBetween(step: Step, next: Step | undefined): Promise<void> {
    if (isInput(step) && !isInput(next)) await this.pause(this.conventions.afterInputMs);
  }

  private aboutStep(detail: string): string {
    return this.step ? `${describeStep(this.step)}: ${detail}` : detail;
  }

  private async playStep(step: Step): Promise<void> {
    if (++this.stepsPlayed > LIMITS.steps) {
      throw new HarnessError('limit', `The routine is over the limit of ${counted(LIMITS.steps, 'step')}.`);
    }
    const record = this.evidence.beginStep(step, this.depth - 1, this.frame);
    const asWritten = async (): Promise<void> => {
      const reading = step.when && (await this.read(step.when));
      if (reading?.holds === null) this.evidence.caveats.add(`skipped ${describeStep(step)}: its when is unreadable`);
      if (reading && !reading.holds) Object.assign(record, { status: 'skipped', detail: reading.detail });
      else await findStep(step.type)?.run(step, this);
    };
    try {
      const { playInput } = this.options;
      await (playInput && isInput(step) ? playInput(step, this, asWritten) : asWritten());
      if (record.status !== 'skipped') record.status = 'done';
      this.input.keepHeld();
    } finally {
      this.evidence.endStep(record, this.frame);
    }
  }
}

function isInput(step: Step | undefined): boolean {
  return step !== undefined && findStep(step.type)?.role === 'input';
}
