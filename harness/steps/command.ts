import type { Attempt } from '../model/nodes.ts';
import type { Player } from '../model/player.ts';
import { defineStep } from './define.ts';
import { jsonObject, text } from './fields.ts';

/** The frame passes after a failure too: an error that the game threw then ends the run, and says more. */
export async function conclude(attempt: Attempt, player: Player): Promise<void> {
  await player.advance(1);
  if ('failed' in attempt) player.fail(attempt.failed);
  player.note(attempt.done);
}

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
    await conclude(attempt, player);
  },
});
