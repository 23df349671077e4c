import { conclude } from './command.ts';
import { defineStep } from './define.ts';
import { jsonObject, target, text } from './fields.ts';

export const invoke = defineStep({
  type: 'invoke',
  description: "Waits for a node and asks it for one of its engine's interactions, then lets a frame pass.",
  example: 'invoke: { target: music-toggle, interaction: setChecked, args: { checked: false } }',
  fields: {
    target: text.describe("A node's id or name, or its text."),
    index: target.index,
    interaction: text.describe('One that the node offers. Any other, or a refusal, fails the run.'),
    args: jsonObject.optional().describe('What is passed to it.'),
  },
  main: 'target',
  role: 'input',
  async run({ target, index, interaction, args }, player) {
    const lastFrame = player.frame + player.routine.settings.maxFrames;
    for (;;) {
      const attempt = await player.probe('invokeInteraction', { target, index }, interaction, args);
      if (!('absent' in attempt)) return conclude(attempt, player);
      if (player.frame >= lastFrame) player.fail(attempt.absent);
      await player.advance(1);
    }
  },
});
