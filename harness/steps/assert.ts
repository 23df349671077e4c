import { defineStep } from './define.ts';
import { predicate } from './fields.ts';

export const assert = defineStep({
  type: 'assert',
  description: 'Fails the run unless a predicate holds now.',
  example: 'assert: { text: x3 }',
  fields: { predicate: predicate.describe('What has to hold.') },
  main: 'predicate',
  role: 'check',
  predicates: (step) => [step.predicate],
  async run(step, player) {
    const { holds, detail } = await player.read(step.predicate);
    player.note(detail);
    if (!holds) player.fail(detail);
  },
});
