import { defineStep } from './define.ts';
import { duration, place, placeProblem } from './fields.ts';
import { aimAt, lengthOf } from './pressing.ts';

export const hover = defineStep({
  type: 'hover',
  description: 'Moves the mouse there, and leaves it for the duration (1 frame).',
  example: 'hover: Shop',
  fields: { ...place, ...duration },
  main: 'target',
  role: 'input',
  validate: placeProblem,
  async run(step, player) {
    if (player.viewport.touch) player.fail('a touch device cannot hover');
    await player.input.move((await aimAt(step, player, 'reached')).point);
    await player.advance(lengthOf(step, player, { frames: 1 }));
  },
});
