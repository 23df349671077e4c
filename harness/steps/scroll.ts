import * as z from 'zod';
import { defineStep } from './define.ts';
import { place, placeProblem } from './fields.ts';
import { aimAt, hasPlace } from './pressing.ts';

export const scroll = defineStep({
  type: 'scroll',
  description: 'Turns the wheel over a target, or where the mouse is. One frame passes.',
  example: 'scroll: 240',
  fields: {
    dy: z.number().default(0).describe('Pixels down.'),
    dx: z.number().default(0).describe('Pixels to the right.'),
    ...place,
  },
  main: 'dy',
  role: 'input',
  validate(step) {
    if (step.dx === 0 && step.dy === 0) return 'needs a dy or a dx';
    return hasPlace(step) ? placeProblem(step) : undefined;
  },
  async run(step, player) {
    const at = hasPlace(step) ? (await aimAt(step, player, 'reached')).point : undefined;
    if (at) await player.input.move(at);
    await player.input.wheel({ x: step.dx, y: step.dy }, at);
    await player.advance(1);
  },
});
