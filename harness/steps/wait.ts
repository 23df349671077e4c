import { defineStep } from './define.ts';
import { duration, framesOf } from './fields.ts';

export const wait = defineStep({
  type: 'wait',
  description: 'Lets game time pass.',
  example: 'wait: 500ms',
  fields: duration,
  main: 'duration',
  validate: ({ frames, ms }) => ((frames ?? ms) === undefined ? 'needs a duration, such as 500ms or 30f' : undefined),
  run: (step, player) => player.advance(framesOf(step, player.routine.settings.fps) ?? 0),
});
