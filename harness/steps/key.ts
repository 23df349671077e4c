import * as z from 'zod';
import type { Player } from '../model/player.ts';
import { defineStep } from './define.ts';
import { duration, framesIn, keyCode } from './fields.ts';
import { lengthOf, PRESS } from './pressing.ts';

/** A usual keyboard's auto-repeat. */
const REPEAT_DELAY_MS = 500;
const REPEAT_EVERY_MS = 1000 / 30;

const code = keyCode.describe('A `KeyboardEvent.code`, or a plain `a` or `7`.');
const repeat = z.boolean().default(false).describe('Auto-repeat while it is held: after 500 ms, 30 times a second.');

async function hold(codes: string[], frames: number, repeats: boolean, player: Player): Promise<void> {
  const { input } = player;
  const { fps } = player.routine.settings;
  for (const each of codes) await input.keyDown(each);
  let held = 0;
  for (let ms = REPEAT_DELAY_MS; repeats; ms += REPEAT_EVERY_MS) {
    const due = framesIn(ms, fps);
    if (due >= frames) break;
    await player.advance(due - held);
    held = due;
    // Only the key that went down last repeats.
    await input.keyDown(codes.at(-1) as string);
  }
  await player.advance(frames - held);
  for (const each of codes.toReversed()) await input.keyUp(each);
  await player.advance(1);
}

export const key = defineStep({
  type: 'key',
  description: 'Presses a key, holds it (3 frames) and releases it. One more frame passes with it released.',
  example: 'key: { code: ArrowRight, frames: 30 }',
  fields: { code, ...duration, repeat },
  main: 'code',
  role: 'input',
  run: (step, player) => hold([step.code], lengthOf(step, player, PRESS), step.repeat, player),
});

export const keys = defineStep({
  type: 'keys',
  description: 'As `key`, for several keys at once.',
  example: 'keys: [ArrowRight, Space]',
  fields: {
    codes: z.array(keyCode).min(1).describe('The keys, in the order in which they go down.'),
    ...duration,
    repeat,
  },
  main: 'codes',
  role: 'input',
  run: (step, player) => hold(step.codes, lengthOf(step, player, PRESS), step.repeat, player),
});

export const keyDown = defineStep({
  type: 'keyDown',
  description: 'Presses a key, which stays held across steps. No time passes.',
  example: 'keyDown: ArrowRight',
  fields: { code },
  main: 'code',
  role: 'input',
  run: (step, player) => player.input.keyDown(step.code),
});

export const keyUp = defineStep({
  type: 'keyUp',
  description: 'Releases a key. No time passes.',
  example: 'keyUp: ArrowRight',
  fields: { code },
  main: 'code',
  role: 'input',
  run: (step, player) => player.input.keyUp(step.code),
});
