// Reads a predicate in any of its forms: `{kind: nodeGone, name: Boss}`, `nodeGone: Boss`, or a bare expression.
import { LIMITS } from '../../model/limits.ts';
import type { Predicate, PredicateKind } from '../../model/predicates.ts';
import type { Check } from '../../model/routine.ts';
import { PREDICATES } from '../../predicates/index.ts';
import { predicate, predicates } from '../../support/schemas.ts';
import {
  type Entries,
  isText,
  itemsOf,
  type MapNode,
  type Node,
  type Origin,
  spanOf,
  TOO_DEEP,
} from '../syntax/tree.ts';
import { type ReadField, readFields } from './fields.ts';
import { suggest } from './issues.ts';
import type { Reader } from './reader.ts';
import { expand, without } from './short-form.ts';
import { isA, readValue } from './value.ts';

const KINDS = Object.keys(PREDICATES);
const QUOTE_IT = 'If it is an expression, put it in quotes.';

type LongForm = [kind: PredicateKind, fields: Entries | undefined];

function isKind(name: string): name is PredicateKind {
  return Object.hasOwn(PREDICATES, name);
}

function unknownKind(name: string, at: Origin, { problems }: Reader): undefined {
  return problems.add(at, `There is no predicate "${name}".`, /\W/.test(name) ? QUOTE_IT : suggest(name, KINDS));
}

function fixForStray(key: string, kind: PredicateKind): string {
  if (Object.hasOwn(PREDICATES[kind].fields, key)) return `Its fields go inside: ${kind}: { …, ${key}: … }.`;
  if (isKind(key)) return 'Make them two items of a list.';
  return `If it belongs to a step, write { predicate: { ${kind}: … }, ${key}: … }.`;
}

function longForm({ entries, at }: MapNode, reader: Reader): LongForm | undefined {
  const stated = entries.get('kind')?.node;
  if (stated) {
    const kind = stated.kind === 'scalar' ? stated.written : '';
    return isKind(kind) ? [kind, without(entries, 'kind')] : unknownKind(kind, stated.at, reader);
  }

  const all = [...entries];
  const [kind, entry] = all.find(([key]) => isKind(key)) ?? all[0] ?? [];
  if (kind === undefined || !entry) return reader.problems.add(at, 'This predicate is empty.');
  if (entries.has('op') && !isKind(kind)) return reader.problems.add(at, 'This needs a "kind", such as gameState.');
  if (!isKind(kind)) return unknownKind(kind, entry.at, reader);
  for (const [key, other] of without(entries, kind)) {
    const fix = fixForStray(key, kind);
    reader.problems.add(other.at, `"${key}" cannot stand beside the predicate "${kind}".`, fix);
  }
  return [kind, expand(kind, PREDICATES[kind], entry, reader)];
}

/** Reads any field, those that hold predicates too. */
export function fieldReader(reader: Reader, depth = 0): ReadField {
  return (name, schema, node) => {
    if (isA(schema, predicate)) return readPredicate(node, reader, depth);
    if (!isA(schema, predicates)) return readValue(name, schema, node, reader);
    const all = itemsOf(node).map((item) => readPredicate(item, reader, depth));
    return all.includes(undefined) ? undefined : all;
  };
}

function readPredicate(node: Node, reader: Reader, depth = 0): Predicate | undefined {
  if (depth > LIMITS.depth) reader.problems.limit(node.at, TOO_DEEP);
  let form: LongForm | undefined;
  if (isText(node)) {
    const js = readValue(node.value, PREDICATES.expr.fields.js, node, reader);
    return js === undefined ? undefined : { kind: 'expr', js };
  }
  if (node.kind === 'map') form = longForm(node, reader);
  else if (node.kind === 'list')
    reader.problems.add(node.at, 'One predicate belongs here, not a list.', `Use "all" or "any". ${QUOTE_IT}`);
  else reader.problems.add(node.at, `A predicate belongs here, and there is ${node.written || 'nothing'}.`);

  const [kind, entries] = form ?? [];
  if (!kind || !entries) return undefined;
  const values = readFields(
    { name: kind, ...PREDICATES[kind] },
    entries,
    node.at,
    reader,
    fieldReader(reader, depth + 1),
  );
  return { kind, ...values } as Predicate;
}

export function readChecks(node: Node | undefined, reader: Reader): Check[] {
  return (node ? itemsOf(node) : []).flatMap((item) => {
    const predicate = readPredicate(item, reader);
    return predicate ? [{ predicate, span: spanOf(item.at) }] : [];
  });
}
