import type { JsonObject } from '../model/json.ts';
import type { Attempt } from '../model/nodes.ts';
import type { Player } from '../model/player.ts';
import { counted } from '../support/words.ts';
import { defineStep } from './define.ts';
import { jsonObject, text } from './fields.ts';

/** Frames pass only if the game's answer awaits them. */
export async function giveCommand(player: Player, name: string, args?: JsonObject): Promise<Attempt> {
  const attempt = await player.probe('startCommand', name, args);
  if (attempt) return attempt;
  const { maxFrames } = player.routine.settings;
  const progress = await player.pursue({ kind: 'script' }, player.frame + maxFrames);
  if (progress.why === 'script-threw') return { failed: progress.detail };
  if (progress.why !== 'reached')
    return { failed: `the game had not answered "${name}" after ${counted(maxFrames, 'frame')}` };
  return (progress.value as Attempt | null) ?? { done: `the game went to another page on "${name}"` };
}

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
    await conclude(await giveCommand(player, name, args), player);
  },
});
