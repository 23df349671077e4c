import * as z from 'zod';
import { defineStep } from './define.ts';
import { place, placeProblem } from './fields.ts';
import { aimAt, button, hasPlace } from './pressing.ts';

export const pointer = defineStep({
  type: 'pointer',
  description: 'Puts down, moves or lifts the mouse button or a finger. No time passes.',
  example: 'pointer: { action: down, id: 1, x: 20%, y: 80% }',
  fields: {
    action: z.enum(['down', 'move', 'up']).describe('`up` needs no place.'),
    ...place,
    id: z
      .int()
      .min(0)
      .max(9)
      .default(0)
      .describe('Which finger, on a touch device. `tap` and `drag` use one of their own.'),
    button,
  },
  main: 'action',
  role: 'input',
  validate: (step) => (step.action === 'up' && !hasPlace(step) ? undefined : placeProblem(step)),
  async run(step, player) {
    const { input } = player;
    const { action, id, button } = step;
    const isDown = input.isDown({ id, button });
    if (action === 'down' && isDown) {
      player.fail(
        player.viewport.touch
          ? `finger ${id} is down already`
          : 'the button is down already; a second finger needs a touch `device`',
      );
    }
    if (!isDown && (action === 'up' || (action === 'move' && player.viewport.touch))) player.fail('it is not down');

    const at = hasPlace(step) ? (await aimAt(step, player, action === 'down' ? 'pressed' : 'seen')).point : undefined;
    if (at) await input.move(at, id);
    if (at && action === 'down') await input.press(at, { id, button });
    if (action === 'up') await input.release({ id, button });
  },
});
