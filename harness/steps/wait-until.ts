import { defineStep } from './define.ts';
import { frameCount, predicate } from './fields.ts';

export const waitUntil = defineStep({
  type: 'waitUntil',
  description: 'Lets frames pass until a predicate holds. It passes at once if it holds already.',
  example: 'waitUntil: $state.phase === "playing"',
  fields: {
    predicate: predicate.describe('What to wait for.'),
    maxFrames: frameCount.optional().describe('The budget of this wait, in place of the setting.'),
  },
  main: 'predicate',
  role: 'check',
  predicates: (step) => [step.predicate],
  run: (step, player) => player.waitUntil(step.predicate, step.maxFrames),
});
