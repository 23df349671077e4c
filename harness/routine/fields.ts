// The keys of a routine, besides the settings.
import * as z from 'zod';
import { frameCount, listOf, predicates, steps, text } from '../support/schemas.ts';
import { PARAM_FIELDS } from './read/params.ts';

const fraction = z.number().min(0).max(1);
const control = z.union([
  z.boolean(),
  z.strictObject({ tap: z.strictObject({ nx: fraction, ny: fraction }), holdFrames: frameCount.optional() }),
]);
const args = z.record(z.string(), PARAM_FIELDS.default.unwrap());

export const ROUTINE_FIELDS = {
  name: text.describe("By default the file's name without its extension."),
  description: z.string().describe('What it shows, in a sentence.'),
  note: z.string().describe('Anything else that a reader should know.'),
  scope: z.string().describe('A scene or an area. It selects like a tag, and loads nothing.'),
  tags: listOf(text).describe('Words to select it by.'),
  params: z
    .record(z.string(), z.union([PARAM_FIELDS.type, z.strictObject(PARAM_FIELDS)]))
    .describe('Name to type, or to {type, default}. Fields read "{name}"; expressions read $args.name.'),
  cases: z.array(args).describe('Sets of arguments, one run each.'),
  uses: listOf(text).describe('Nodes that must exist at frame 0.'),
  steps: steps.describe('Played in order, to their end unless the run fails.'),
  until: predicates.describe('After the steps, the run goes on until one of these has been met.'),
  fail: predicates.describe('Any of these ends the run as a failure, on any frame.'),
  expect: predicates.describe('All of these must hold at the end.'),
  watch: listOf(text).describe('Expressions or node names, sampled on every frame for the report.'),
  control: control.describe('A pass is rerun without its input, and fails if that passes too.'),
};

/** Editors put `$schema` into a file to find its JSON Schema. */
export const ROUTINE_KEYS: string[] = [...Object.keys(ROUTINE_FIELDS), '$schema'];
