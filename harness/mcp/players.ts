// The `monkey` and `bot` arguments of game_run, in our forms and in Pix3's, as steps.
import * as z from 'zod';
import { HarnessError } from '../support/errors.ts';
import { stated } from './load.ts';

type Data = Record<string, unknown>;

const map = z.record(z.string(), z.unknown());

export const playerFields = {
  monkey: z
    .union([z.boolean(), map])
    .optional()
    .describe("true, or the monkey step's fields. It plays last; a fault is shrunk to a routine, in result.monkey."),
  bot: z
    .union([z.string(), map])
    .optional()
    .describe('A file, or {file, args}: exports tick(bot), which reads bot.state and calls bot.tap, press and done.'),
};

/** Pix3 names keys `Key_ArrowLeft`, and gives a monkey the run's `maxFrames`. */
function monkeyStep({ actions, maxActions, ...fields }: Data, maxFrames: number | undefined): Data {
  const keys = Array.isArray(actions) ? actions.map((name) => String(name).replace(/^Key_/, '')) : actions;
  const frames = 'ms' in fields ? undefined : maxFrames;
  return { monkey: stated({ frames, extraKeys: keys, maxMoves: maxActions, ...fields }) };
}

function botStep({ name, channel = 'physical-input', ...fields }: Data): Data {
  if (channel !== 'physical-input') {
    throw new HarnessError('usage', 'A bot plays through trusted input only, so its `channel` is physical-input.');
  }
  return { bot: stated({ file: name, ...fields }) };
}

export function playerSteps(given: z.output<z.ZodObject<typeof playerFields>>, maxFrames?: number): Data[] {
  const { monkey, bot } = given;
  return [
    ...(bot === undefined ? [] : [botStep(typeof bot === 'string' ? { file: bot } : bot)]),
    ...(monkey ? [monkeyStep(monkey === true ? {} : monkey, maxFrames)] : []),
  ];
}
