import type * as z from 'zod';
import { predicate, predicates } from '../../support/schemas.ts';
import { type Entries, type Entry, isNull } from '../syntax/tree.ts';
import type { Reader } from './reader.ts';
import { isA, parse } from './value.ts';

interface Definition {
  fields: z.ZodRawShape;
  main?: string;
}

/** The fields that the value of `name: value` stands for: a map of them, or the main one alone. */
export function expand(name: string, { fields, main }: Definition, entry: Entry, reader: Reader): Entries | undefined {
  const { node } = entry;
  if (isNull(node)) return new Map();
  if (main === undefined) {
    if (node.kind === 'map') return new Map(node.entries);
    const names = Object.keys(fields);
    const wanted = names.length > 0 ? `a map of its fields: {${names.join(', ')}}` : 'no value';
    return reader.problems.add(node.at, `${name} takes ${wanted}.`);
  }

  const schema = fields[main];
  const asMain: Entries = new Map([[main, entry]]);
  if (node.kind !== 'map') return asMain;
  if (schema && !node.entries.has(main)) {
    if (isA(schema, predicate) || isA(schema, predicates)) return asMain;
    // As in `resize: {width, height}`.
    const namesNoField = [...node.entries.keys()].every((key) => !Object.hasOwn(fields, key));
    if (node.entries.size > 0 && namesNoField && parse(schema, node).success) return asMain;
  }
  return new Map(node.entries);
}

/** A copy of the entries without one key. */
export function without(entries: Entries, key: string): Entries {
  const rest = new Map(entries);
  rest.delete(key);
  return rest;
}
