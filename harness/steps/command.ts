import { defineStep } from './define.ts';
import { jsonObject, text } from './fields.ts';

export const command = defineStep({
  type: 'command',
  description: "Gives one of the game's own commands, then lets a frame pass. One that it does not know fails the run.",
  example: 'command: finish',
  fields: {
    name: text.describe("A name from the hook's `actions()`, or from the engine's own list."),
    args: jsonObject.optional().describe('What is passed to it.'),
  },
  main: 'name',
  role: 'input',
  async run({ name, args }, player) {
    const attempt = await player.probe('dispatchCommand', name, args);
    if ('failed' in attempt) player.fail(attempt.failed);
    else player.note(attempt.done);
    await player.advance(1);
  },
});
