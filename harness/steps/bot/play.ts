// Node's half of a bot: the page ticks it, and stops the frames when it wants input, which only Node can make trusted.

import { findKeyCode } from '../../browser/keys.ts';
import { parseStack } from '../../browser/stack.ts';
import { BOT_URL, type BotInput, type BotTurn } from '../../model/bot.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Player } from '../../model/player.ts';
import type { Step } from '../../model/routine.ts';
import { counted } from '../../support/words.ts';
import { giveCommand } from '../command.ts';
import { BotCode } from './code.ts';

interface BotStep extends Step {
  file: string;
  args?: JsonObject;
  maxFrames?: number;
}

export async function playBot(step: BotStep, player: Player): Promise<void> {
  const code = await BotCode.load(step.file, step.span, player);
  try {
    await new BotRun(step, code, player).play();
  } catch (ending) {
    // An endless loop, or an error in a callback, ends the run from outside the bot's tick.
    const trouble = await player.troubleBehind(ending);
    throw trouble?.stack.some(({ url }) => url === BOT_URL) ? code.blame(trouble.message, trouble.stack) : ending;
  }
}

class BotRun {
  private readonly keys = new Set<string>();
  private isPointerDown = false;
  private inputs = 0;

  constructor(
    private readonly step: BotStep,
    private readonly code: BotCode,
    private readonly player: Player,
  ) {}

  async play(): Promise<void> {
    const { step, code, player } = this;
    const { args = {}, maxFrames = player.routine.settings.maxFrames } = step;
    const firstFrame = player.frame;
    let turn: BotTurn = { inputs: [], lost: true };
    while (!turn.done) {
      if (turn.lost) {
        await this.letGo();
        await player.probe('startBot', code.script, args, firstFrame);
      }
      const progress = await player.pursue({ kind: 'bot', orUntil: !code.hasVerdict }, firstFrame + maxFrames);
      if (progress.why === 'last-frame' && !(await this.isUntilMet())) this.timeOut(maxFrames, progress.detail);
      if (progress.why !== 'reached' || !progress.turn) return this.finish("the routine's until was met");
      turn = progress.turn;
      // What it reads may be there only after some input.
      if (turn.threw && player.isControl) player.fail(turn.threw.message);
      if (turn.threw) throw code.blame(turn.threw.message, parseStack(turn.threw.stack));
      for (const input of turn.inputs) await this.deliver(input);
    }
    const { pass, why } = turn.done;
    if (!pass) player.fail(why || 'the bot gave the game a fail');
    await this.finish(why);
    player.passed(why ? `bot: ${why}` : 'the bot gave the game a pass');
  }

  private async isUntilMet(): Promise<boolean> {
    const { until } = await this.player.probe('guards');
    return until.some(({ metAt }) => metAt !== undefined);
  }

  private timeOut(maxFrames: number, refusal: string): never {
    const played = `${counted(maxFrames, 'frame')} and ${counted(this.inputs, 'input')}`;
    return this.player.timeOut(
      `it had not called done after ${played}${refusal && `. Its last aim failed: ${refusal}`}`,
    );
  }

  private async finish(why: string): Promise<void> {
    this.player.note(`${why} (${counted(this.inputs, 'input')})`.trim());
    await this.letGo();
  }

  private async letGo(): Promise<void> {
    for (const code of this.keys) await this.deliver({ kind: 'keyUp', code });
    if (this.isPointerDown) await this.deliver({ kind: 'release' });
  }

  private async deliver(wanted: BotInput): Promise<void> {
    const { input, isControl } = this.player;
    if (isControl) return;
    this.inputs++;
    switch (wanted.kind) {
      case 'keyDown':
        this.keys.add(wanted.code);
        return input.keyDown(this.keyCode(wanted.code));
      case 'keyUp':
        this.keys.delete(wanted.code);
        return input.keyUp(this.keyCode(wanted.code));
      case 'press':
        this.isPointerDown = true;
        await input.move(wanted.point);
        return input.press(wanted.point);
      case 'release':
        this.isPointerDown = false;
        return input.release();
      case 'move':
        return input.move(wanted.point);
      case 'look':
        return void (await input.look(wanted.point));
      case 'command': {
        const attempt = await giveCommand(this.player, wanted.name, wanted.args);
        if ('failed' in attempt) this.player.fail(attempt.failed);
      }
    }
  }

  /** Pix3 writes a key as `Key_ArrowLeft`. */
  private keyCode(name: string): string {
    const code = findKeyCode(name.replace(/^Key_/, ''));
    if (!code) throw this.code.blame(`"${name}" names no key. Use a KeyboardEvent.code such as Space.`);
    return code;
  }
}
