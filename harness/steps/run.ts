import * as z from 'zod';
import type { Script, Step } from '../model/routine.ts';
import { defineStep } from './define.ts';
import { text } from './fields.ts';

/** A `run` step as it was loaded: with the called routine, its arguments bound. */
export interface RunStep extends Step {
  routine: string;
  script: Script;
}

export const run = defineStep({
  type: 'run',
  description: "Plays another routine here. Its checks count; its settings are the caller's.",
  example: 'run: { routine: buy, args: { item: sword } }',
  fields: {
    routine: text.describe("A routine's name, or its path from this file."),
    args: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .optional()
      .describe('Values for its `params`.'),
  },
  main: 'routine',
  run: (step, player) => player.call((step as RunStep).script),
});
