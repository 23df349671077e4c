// Reads a map of named fields: a step's, a predicate's, or the settings.
import * as z from 'zod';
import type { Entries, Node, Origin } from '../syntax/tree.ts';
import { suggest } from './issues.ts';
import type { Reader } from './reader.ts';
import { readValue, type Schema } from './value.ts';

export interface Form {
  /** What messages call it. */
  name: string;
  fields: z.ZodRawShape;
  /** Keys that someone else reads, so that a slip can be told of them too. */
  otherKeys?: readonly string[];
  validate?(values: never): string | undefined;
}

export type ReadField = (name: string, schema: Schema, node: Node) => unknown;

/** The values that could be read, with defaults. What could not be read is left out. */
export function readFields(
  form: Form,
  entries: Entries,
  at: Origin,
  reader: Reader,
  readField: ReadField = (name, schema, node) => readValue(name, schema, node, reader),
): Record<string, unknown> {
  const { name: owner, fields, otherKeys = [] } = form;
  const values: Record<string, unknown> = {};
  const strangers = [...entries].filter(([key]) => !Object.hasOwn(fields, key) && !otherKeys.includes(key));
  for (const [key, entry] of strangers) {
    reader.problems.add(
      entry.at,
      `${owner} has no key "${key}".`,
      suggest(key, [...Object.keys(fields), ...otherKeys]),
    );
  }

  let isWhole = strangers.length === 0;
  for (const [name, schema] of Object.entries(fields)) {
    const entry = entries.get(name);
    if (entry) {
      values[name] = readField(name, schema, entry.node);
      isWhole &&= values[name] !== undefined;
    } else if (schema._zod.optin === undefined) {
      // A misspelt key has been reported already, with this one as its near name.
      if (strangers.length === 0) reader.problems.add(at, `${owner} needs "${name}".`);
      isWhole = false;
    } else if (schema._zod.def.type !== 'optional') {
      values[name] = z.parse(schema, undefined);
    }
  }

  const problem = isWhole ? form.validate?.(values as never) : undefined;
  if (problem) reader.problems.add(at, `${owner} ${problem.replace(/[^.?]$/, '$&.')}`);
  return values;
}
