import { BOT_EXPORTS, BOT_URL, type Bot, type BotPolicy, type BotTurn } from '../../harness/model/bot.ts';
import type { JsonObject } from '../../harness/model/json.ts';
import { describe } from '../realm/console.ts';
import type { GameView } from '../run/game-view.ts';
import { strict } from '../run/strict.ts';
import { BotHands } from './bot-hands.ts';
import { sensesOf } from './bot-senses.ts';

export type BotFactory = (console: object) => Record<string, unknown>;

const TAP_FRAMES = 3;

/** It has to be called as Node's message arrives, when the page's Content Security Policy is set aside. */
export function compileBot(bundle: string): BotFactory {
  // The bundle starts on the first line, so that its source map fits as it is.
  // biome-ignore lint/security/noGlobalEval: unlike `new Function`, it adds no lines of its own
  return globalThis.eval(`(console => {${bundle}\nreturn ${BOT_EXPORTS}})\n//# sourceURL=${BOT_URL}`);
}

/** Runs a bot in the page, where it reads the game at no cost. Frames stop only when it wants input. */
export class Pilot {
  private readonly hands: BotHands;
  private readonly bot: Bot;
  private policy: BotPolicy | undefined;
  private verdict: BotTurn['done'];
  private lastTick: number | undefined;

  constructor(
    private readonly factory: BotFactory,
    args: JsonObject,
    firstFrame: number,
    private readonly view: GameView,
    private readonly log: (text: string) => void,
  ) {
    const hands = new BotHands(view);
    this.hands = hands;
    this.bot = {
      ...sensesOf(view),
      args,
      get frame() {
        return view.frame - firstFrame;
      },
      get state() {
        return strict(view.copy(view.state()), 'bot.state') as JsonObject;
      },
      get busy() {
        return hands.busy;
      },
      press: (code, frames) => hands.press(String(code), frames),
      release: (code) => hands.letGo(String(code)),
      tap: (place, frames = TAP_FRAMES) => hands.tap(place, frames),
      pointerDown: (place) => hands.tap(place),
      pointerUp: () => hands.letGo(),
      moveTo: (place) => hands.moveTo(place),
      look: (x, y) => hands.ask({ kind: 'look', point: { x, y } }),
      command: (name, given) => hands.ask({ kind: 'command', name, args: given }),
      log: (text) => log(describe(text)),
      done: (pass, why = '') => {
        if (typeof pass !== 'boolean') throw new TypeError(`done() takes true or false, not ${describe(pass)}`);
        this.verdict ??= { pass, why: String(why) };
      },
    };
  }

  get refusal(): string | undefined {
    return this.hands.refusal;
  }

  /** Ticks the bot, once a frame. Gives a turn when there is something for Node to do. */
  tick(): BotTurn | undefined {
    if (this.lastTick === this.view.frame) return undefined;
    this.lastTick = this.view.frame;
    try {
      if (!this.policy) {
        this.policy = this.load();
        this.call('start');
      }
      this.call('tick');
      if (this.verdict) this.call('end');
    } catch (error) {
      return { inputs: [], threw: { message: describe(error), stack: String((error as Error | null)?.stack) } };
    }
    const inputs = this.hands.take();
    return inputs.length > 0 || this.verdict ? { inputs, done: this.verdict } : undefined;
  }

  private load(): BotPolicy {
    // What a bot prints, even as an error, is not the game's.
    const print = (...values: unknown[]): void => this.log(values.map((value) => describe(value)).join(' '));
    const exported = this.factory(new Proxy({}, { get: () => print }));
    const offered = [exported.default, exported.policy, exported.bot, exported] as Partial<BotPolicy | undefined>[];
    const policy = offered.find((each) => typeof each?.tick === 'function');
    if (!policy) throw new Error('it exports no tick(bot). Write: export default { tick(bot) { … } }');
    return policy as BotPolicy;
  }

  private call(name: keyof BotPolicy): void {
    const result: unknown = this.policy?.[name]?.(this.bot);
    if (!(result instanceof Promise)) return;
    result.catch(() => undefined);
    throw new Error(`${name}() cannot be async, since time stands still until it returns`);
  }
}
