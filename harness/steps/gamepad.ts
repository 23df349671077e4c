import * as z from 'zod';
import { defineStep } from './define.ts';
import { duration } from './fields.ts';
import { lengthOf, PRESS } from './pressing.ts';

/** The standard mapping, in the order of its indexes. */
const BUTTONS = [
  'A',
  'B',
  'X',
  'Y',
  'LB',
  'RB',
  'LT',
  'RT',
  'Back',
  'Start',
  'LS',
  'RS',
  'Up',
  'Down',
  'Left',
  'Right',
  'Home',
] as const;

export const gamepad = defineStep({
  type: 'gamepad',
  description: 'Holds buttons and sticks of an emulated standard gamepad (3 frames), then lets go for a frame.',
  example: 'gamepad: { buttons: [A], axes: [1, 0], frames: 20 }',
  fields: {
    buttons: z
      .array(
        z.union([
          z
            .int()
            .min(0)
            .max(BUTTONS.length - 1),
          z.enum(BUTTONS),
        ]),
      )
      .default([])
      .describe('Indexes or names.'),
    axes: z.array(z.number().min(-1).max(1)).max(4).default([]).describe('Left x, left y, right x, right y.'),
    index: z.int().min(0).max(3).default(0).describe('Which gamepad.'),
    ...duration,
  },
  main: 'buttons',
  role: 'input',
  async run(step, player) {
    const { index, axes } = step;
    const buttons = step.buttons.map((button) => (typeof button === 'number' ? button : BUTTONS.indexOf(button)));
    player.note('emulated: a browser offers no trusted gamepad input');
    await player.probe('order', { kind: 'gamepad', pad: { index, buttons, axes } });
    await player.advance(lengthOf(step, player, PRESS));
    await player.probe('order', { kind: 'gamepad', pad: { index, buttons: [], axes: [] } });
    await player.advance(1);
  },
});
