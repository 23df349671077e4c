// Steps that change what is around the game.
import * as z from 'zod';
import { defineStep } from './define.ts';
import { size } from './fields.ts';

export const reload = defineStep({
  type: 'reload',
  description: "Loads the page again and waits for `ready`. Storage, the clock and frame 0's readings survive it.",
  example: 'reload',
  fields: {},
  run: (_, player) => player.reload(),
});

export const resize = defineStep({
  type: 'resize',
  description: 'Changes the size of the viewport. No time passes.',
  example: 'resize: 800x600',
  fields: { viewport: size.describe('The new size.') },
  main: 'viewport',
  run: (step, player) => player.resize(step.viewport),
});

export const visibility = defineStep({
  type: 'visibility',
  description: 'Leaves the tab, or comes back to it. A hidden page gets timers and no animation frames.',
  example: 'visibility: hidden',
  fields: { state: z.enum(['hidden', 'visible']).describe('What `document.visibilityState` becomes.') },
  main: 'state',
  run: (step, player) => player.probe('order', { kind: 'visibility', hidden: step.state === 'hidden' }),
});

export const reseed = defineStep({
  type: 'reseed',
  description: 'Starts the random numbers afresh, so that what follows does not depend on how many were used before.',
  example: 'reseed: 7',
  fields: { seed: z.int().describe('The new seed.') },
  main: 'seed',
  run: (step, player) => player.probe('order', { kind: 'reseed', seed: step.seed }),
});
