import * as z from 'zod';
import { defineStep } from './define.ts';
import { duration, place, placeProblem } from './fields.ts';
import { aimAt, button, lengthOf, PRESS } from './pressing.ts';

export const tap = defineStep({
  type: 'tap',
  description: 'Moves there, presses, holds (3 frames) and releases. A touch on a touch device.',
  example: 'tap: Play',
  fields: {
    ...place,
    ...duration,
    holdMs: z.number().min(0).optional().describe('The same as `ms`.'),
    button,
    count: z.int().min(1).max(1000).default(1).describe('2 is a double click.'),
    modifiers: z
      .array(z.enum(['Shift', 'Control', 'Alt', 'Meta']))
      .optional()
      .describe('Keys held meanwhile.'),
  },
  main: 'target',
  role: 'input',
  validate: (step) =>
    step.holdMs !== undefined && (step.ms ?? step.frames) !== undefined
      ? 'takes one of holdMs, ms and frames'
      : placeProblem(step),
  async run(step, player) {
    const { input } = player;
    const { button, modifiers = [] } = step;
    const frames = lengthOf({ ...step, ms: step.holdMs ?? step.ms }, player, PRESS);
    const { point } = await aimAt(step, player);
    for (const modifier of modifiers) await input.keyDown(`${modifier}Left`);
    await input.move(point);
    for (let count = 1; count <= step.count; count++) {
      await input.press(point, { button, count });
      await player.advance(frames);
      await input.release({ button, count });
      if (count === step.count) for (const modifier of modifiers) await input.keyUp(`${modifier}Left`);
      await player.advance(1);
    }
  },
});
