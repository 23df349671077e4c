import * as z from 'zod';
import type { Player } from '../model/player.ts';
import type { Predicate } from '../model/predicates.ts';
import type { Step } from '../model/routine.ts';
import { counted } from '../support/words.ts';
import { defineStep } from './define.ts';
import { predicate, steps } from './fields.ts';

/** A loop has no natural budget of frames, since each turn may wait. It gets as many turns as a wait gets frames. */
async function repeatWhile(condition: Predicate, body: Step[], player: Player): Promise<void> {
  const { maxFrames } = player.routine.settings;
  for (let turns = 0; ; turns++) {
    const { holds, detail } = await player.read(condition);
    // Taking it for false would skip the body, and its checks, in silence.
    if (holds === null && turns === 0) player.fail(`its condition is ${detail}`);
    if (!holds) return player.note(`${counted(turns, 'turn')}, then ${detail}`);
    if (turns >= maxFrames)
      player.timeOut(`its condition still held after ${counted(turns, 'turn')} (maxFrames): ${detail}`);
    await player.play(body);
  }
}

export const repeat = defineStep({
  type: 'repeat',
  description: 'Plays steps a number of times, or for as long as a predicate holds (at most `maxFrames` turns).',
  example: 'repeat: { times: 3, steps: [{ tap: Star }] }',
  fields: {
    times: z.int().min(0).optional().describe('How many times.'),
    while: predicate.optional().describe('Read before each turn, in place of `times`.'),
    steps: steps.describe('What to repeat.'),
  },
  main: 'times',
  validate: (step) =>
    (step.times === undefined) === (step.while === undefined) ? 'needs either times or while' : undefined,
  predicates: (step) => (step.while ? [step.while] : []),
  async run(step, player) {
    if (step.while) return repeatWhile(step.while, step.steps, player);
    for (let turn = 0; turn < (step.times ?? 0); turn++) await player.play(step.steps);
  },
});
