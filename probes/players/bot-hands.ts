import type { BotInput, BotPlace } from '../../harness/model/bot.ts';
import type { Point } from '../../harness/model/geometry.ts';
import type { Need } from '../../harness/model/nodes.ts';
import type { GameView } from '../run/game-view.ts';
import { placeOf } from './bot-senses.ts';

const POINTER = Symbol('pointer');
const UNTIL_RELEASED = Number.POSITIVE_INFINITY;

/** What a bot holds and for how long, and the input that Node has yet to deliver for it. */
export class BotHands {
  /** Why the last place that the bot aimed at could not be pressed. */
  refusal: string | undefined;
  private inputs: BotInput[] = [];
  /** The frame after which each is let go. */
  private readonly held = new Map<string | typeof POINTER, number>();
  private busyThrough = Number.NEGATIVE_INFINITY;

  constructor(private readonly view: GameView) {}

  get busy(): boolean {
    return this.view.frame <= this.busyThrough;
  }

  ask(input: BotInput): void {
    this.inputs.push(input);
  }

  /** Lets go of what is due, and gives all the input for the next frame. */
  take(): BotInput[] {
    for (const [what, until] of this.held) if (until <= this.view.frame) this.letGo(what);
    const { inputs } = this;
    this.inputs = [];
    return inputs;
  }

  press(code: string, frames = UNTIL_RELEASED): void {
    if (!this.held.has(code)) this.ask({ kind: 'keyDown', code });
    this.hold(code, frames);
  }

  letGo(what: string | typeof POINTER = POINTER): void {
    if (this.held.delete(what)) this.ask(what === POINTER ? { kind: 'release' } : { kind: 'keyUp', code: what });
  }

  tap(place: BotPlace, frames = UNTIL_RELEASED): boolean {
    const point = this.held.has(POINTER) ? undefined : this.aim(place, 'pressed');
    if (!point) return false;
    this.ask({ kind: 'press', point });
    this.hold(POINTER, frames);
    return true;
  }

  moveTo(place: BotPlace): boolean {
    const point = this.aim(place, 'seen');
    if (point) this.ask({ kind: 'move', point });
    return point !== undefined;
  }

  private hold(what: string | typeof POINTER, frames: number): void {
    if (!(frames >= 1)) throw new RangeError(`a press lasts 1 frame or more, not ${frames}`);
    const until = this.view.frame + Math.round(frames);
    this.held.set(what, until);
    if (until !== UNTIL_RELEASED) this.busyThrough = Math.max(this.busyThrough, until);
  }

  private aim(place: BotPlace, need: Need): Point | undefined {
    const found = this.view.scene.locate(placeOf(place), need, () => undefined);
    this.refusal = 'missing' in found ? found.missing : undefined;
    return 'point' in found ? found.point : undefined;
  }
}
