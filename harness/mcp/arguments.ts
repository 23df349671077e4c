// The arguments that tools share, and how all are checked.
import * as z from 'zod';
import { nearNames } from '../model/near.ts';
import { SETTING_KEYS, settingsSchema } from '../routine/settings/fields.ts';
import { HarnessError } from '../support/errors.ts';
import { didYouMean } from '../support/words.ts';
import type { Tool } from './tool.ts';

const map = z.record(z.string(), z.unknown());

/** A list, or one item in its place. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodOptional<z.ZodType<z.output<Item>[]>> {
  return z
    .preprocess((value) => (Array.isArray(value) || value === undefined ? value : [value]), z.array(item))
    .optional();
}

/** Steps or predicates. The routine parser checks them, and says more than a schema could. */
export const written = listOf(z.union([z.string(), map]));
export const names = listOf(z.string());
export const count = z.number().min(0).multipleOf(1).optional();
export const wallMs = settingsSchema.shape.maxWallMs.describe('Wall time for the whole call. By default 50000.');

export const hashes = z
  .record(z.string(), z.string(), 'it maps files to their sha256. What must hold at the end goes in `checks`')
  .optional()
  .describe('Project path to the sha256 of the bytes that you wrote. Nothing starts if the disk differs.');

/** The settings that agents choose most. Every other one is accepted too, but not listed. */
export const commonSettings = {
  game: z
    .union([z.string(), map])
    .optional()
    .describe('Another page or scene: "boss.html", "?level=2", a folder, a URL, or {attach, nonce}.'),
  seed: z.number().optional().describe("Seeds the game's random numbers. By default 1."),
};

export function schemaOf({ fields }: Tool): z.ZodObject {
  const instance = z.string().optional().describe('Names one of several games at once.');
  return z.strictObject({ ...fields, instance });
}

/** Gives the arguments that `tool.run` takes. A tool that has `game` also gets the other settings. */
export function readArguments(tool: Tool, given: Record<string, unknown>): Record<string, unknown> {
  const schema = schemaOf(tool);
  const listed = Object.keys(schema.shape);
  const settings = 'game' in tool.fields ? SETTING_KEYS.filter((key) => !listed.includes(key)) : [];
  // Some clients send null for what they leave out.
  const stated = Object.entries(given).filter(([, value]) => value !== null);
  const parsed = schema.safeParse(Object.fromEntries(stated.filter(([key]) => !settings.includes(key))));
  if (parsed.success)
    return { ...Object.fromEntries(stated.filter(([key]) => settings.includes(key))), ...parsed.data };

  const problems = parsed.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' && issue.path.length === 0
      ? issue.keys.map((key) => `There is no argument "${key}". ${didYouMean(nearNames(key, listed)) ?? ''}`.trim())
      : [`${issue.path.join('.')}: ${issue.message}.`],
  );
  const also = settings.length > 0 ? `; and the settings ${settings.join(', ')}` : '';
  throw new HarnessError(
    'usage',
    `${problems.join(' ')} The arguments of ${tool.name} are ${listed.join(', ')}${also}.`,
  );
}
