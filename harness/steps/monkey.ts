import * as z from 'zod';
import { defineStep, type StepWith } from './define.ts';
import { duration, keyCode, predicate, text } from './fields.ts';

const ending = predicate.optional().describe('Holds where the game has ended, and so need not answer to input.');
const frames = z.int().min(1).max(100_000);

const fields = {
  seed: z.int().optional().describe("Seeds its choices. By default the game's `seed`."),
  ...duration,
  keys: z.array(keyCode).optional().describe('With any of these three lists, it chooses only from what they name.'),
  targets: z.array(text).optional().describe('What it may tap.'),
  commands: z.array(text).optional().describe("Which of the game's commands it may give."),
  extraKeys: z.array(keyCode).optional().describe('Keys to favour, besides all that it finds by itself.'),
  ending,
  holdFrames: frames.optional().describe('How long every key is held. By default that varies.'),
  everyFrames: frames.optional().describe('The least time from the start of one move to the next.'),
  maxMoves: z.int().min(1).optional().describe('Stops it after this many moves.'),
};

export type MonkeyStep = StepWith<typeof fields>;

export const monkey = defineStep({
  type: 'monkey',
  description: 'Plays at random (60 s), and fails on an error, a hang, a position that is not finite, or a soft lock.',
  example: 'monkey: { seed: 7, ms: 30000, keys: [ArrowLeft, ArrowRight, Space] }',
  fields,
  main: 'duration',
  role: 'input',
  judges: true,
  predicates: (step) => (step.ending ? [step.ending] : []),
  async run(step, player) {
    const { playMonkey } = await import('./monkey/play.ts');
    await playMonkey(step, player);
  },
});

export const responds = defineStep({
  type: 'responds',
  description: 'Tries keys, targets, taps and drags until something changes. If nothing does, it fails as a soft lock.',
  example: 'responds: { ending: $state.lives === 0 }',
  fields: { ending },
  role: 'check',
  predicates: (step) => (step.ending ? [step.ending] : []),
  async run(step, player) {
    const { requireResponse } = await import('./monkey/play.ts');
    await requireResponse(step, player);
  },
});
