// Reads one value by its schema.
import * as z from 'zod';
import { text } from '../../support/schemas.ts';
import { isNull, type MapNode, type Node, nodeAt, toJson } from '../syntax/tree.ts';
import { closestIssues, pathsWantingText, wordIssue } from './issues.ts';
import type { Reader } from './reader.ts';
import { splice } from './splice.ts';

export type Schema<T = unknown> = z.core.$ZodType<T>;

/** The schema inside `.optional()` and `.default()`. */
function bare(schema: Schema): Schema {
  const { innerType } = schema._zod.def as { innerType?: Schema };
  return innerType ? bare(innerType) : schema;
}

/** Whether `schema` is `base`, described or made optional. */
export function isA(schema: Schema, base: Schema): boolean {
  return bare(schema)._zod.def === base._zod.def;
}

function isCode(schema: Schema): boolean {
  const inner = bare(schema);
  if (inner instanceof z.ZodRecord) return isCode(inner.valueType);
  return z.globalRegistry.get(inner)?.contentMediaType === 'text/javascript';
}

/** A number or a boolean where text is wanted is that text, as it was written. */
export function parse<T>(schema: Schema<T>, node: Node): z.ZodSafeParseResult<T> {
  const first = z.safeParse(schema, toJson(node), { error: wordIssue });
  if (first.success) return first;
  const wanted = pathsWantingText(first.error.issues).map((path) => nodeAt(node, path));
  const asText = new Set(wanted.filter((each) => each.kind === 'scalar' && !isNull(each)));
  return asText.size === 0 ? first : z.safeParse(schema, toJson(node, asText), { error: wordIssue });
}

function sentence(subject: string, message: string): string {
  // Zod's own messages are whole sentences.
  return `${subject}${/^[A-Z]/.test(message) ? ':' : ''} ${message}${/[.?]$/.test(message) ? '' : '.'}`;
}

function quotingHint(issue: z.core.$ZodIssue, node: Node): string | undefined {
  if (issue.code === 'invalid_type' && issue.expected === 'string') return 'If it is meant as text, quote it.';
  const endedAt = node.kind === 'scalar' && issue.message.includes('not valid JavaScript') && node.endedAt;
  return endedAt ? `YAML ends it at the "${endedAt}": if it goes on, quote the whole of it.` : undefined;
}

/** Undefined when it is wrong, which is then among the problems, or needs an argument that has no value. */
export function readValue<T>(name: string, schema: Schema<T>, written: Node, reader: Reader): T | undefined {
  const { problems } = reader;
  const node = isCode(schema) ? written : splice(written, reader);
  if (!node) return undefined;
  if (node.kind === 'scalar' && node.value === null && node.written === '') {
    return problems.add(node.at, `"${name}" has no value.`);
  }
  if (node.kind === 'scalar' && node.cutOff && isA(schema, text)) {
    const fix = `Quote it: "${node.written} ${node.cutOff}". If it is a comment, put a space after the #.`;
    return problems.add(node.at, `YAML reads ${node.cutOff} as a comment, and cuts "${name}" short.`, fix);
  }

  const result = parse(schema, node);
  if (result.success) return result.data;
  for (const issue of closestIssues(result.error.issues)) {
    const culprit = nodeAt(node, issue.path);
    const isKey = issue.code === 'unrecognized_keys' && culprit.kind === 'map';
    const at = (isKey && culprit.entries.get(issue.keys[0] ?? '')?.at) || culprit.at;
    const subject = `"${[name, ...issue.path].join('.')}"`;
    problems.add(at, sentence(subject, issue.message), quotingHint(issue, culprit));
  }
  return undefined;
}

/** The value of an optional key. */
export function readKey<T>(map: MapNode, key: string, schema: Schema<T>, reader: Reader): T | undefined {
  const node = map.entries.get(key)?.node;
  return node && readValue(key, schema, node, reader);
}
