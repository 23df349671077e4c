import * as z from 'zod';
import { defineStep } from './define.ts';
import { duration } from './fields.ts';
import { lengthOf } from './pressing.ts';

export const look = defineStep({
  type: 'look',
  description: 'Moves the mouse under pointer lock, spread evenly over the duration (1 frame).',
  example: 'look: { dx: 400, dy: 0, frames: 20 }',
  fields: {
    dx: z.int().default(0).describe('The sum of `movementX`.'),
    dy: z.int().default(0).describe('The sum of `movementY`.'),
    ...duration,
  },
  main: 'dx',
  role: 'input',
  async run(step, player) {
    const frames = lengthOf(step, player, { frames: 1 });
    // Movements are whole numbers, and still have to add up exactly.
    const share = (total: number, frame: number): number =>
      Math.round((total * frame) / frames) - Math.round((total * (frame - 1)) / frames);
    for (let frame = 1; frame <= frames; frame++) {
      const moved = await player.input.look({ x: share(step.dx, frame), y: share(step.dy, frame) });
      if (!moved) player.fail('the game does not hold the pointer lock. A tap on it usually asks for that');
      await player.advance(1);
    }
  },
});
