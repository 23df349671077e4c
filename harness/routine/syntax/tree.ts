// What YAML, JSON and inline data are all read into: values that remember where they were written.
import type { Json } from '../../model/json.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Span } from '../../model/source.ts';
import type { SourceFile } from '../../support/source-file.ts';
import { counted } from '../../support/words.ts';

/** A stretch of a file, or for inline data a path such as `steps[2].key`. */
export type Origin = { source: SourceFile; start: number; end: number } | string;

export interface ScalarNode {
  kind: 'scalar';
  at: Origin;
  value: string | number | boolean | null;
  /** The value as it was written: `007` for 7, and nothing for a key without a value. */
  written: string;
  /** A comment that may have been meant as the end of the value: the `#3` of `Level #3`. */
  cutOff?: string;
  /** The comma, bracket or # at which YAML ended a value without quotes. */
  endedAt?: string;
}

export interface ListNode {
  kind: 'list';
  at: Origin;
  items: Node[];
}

export interface Entry {
  /** Where the key is. */
  at: Origin;
  node: Node;
}

export type Entries = Map<string, Entry>;

export interface MapNode {
  kind: 'map';
  at: Origin;
  entries: Entries;
}

export type Node = ScalarNode | ListNode | MapNode;

/** One level of steps is three of these: the list, the step and its fields. The rest is room for a step's own values. */
export const DEEPEST_NODE = LIMITS.depth * 4;
export const TOO_DEEP = `This is past the limit of nesting ${LIMITS.depth} deep.`;
export const TOO_MANY_STEPS = `This is past the limit of ${counted(LIMITS.steps, 'step')} (a million) after expansion.`;

export function scalar(at: Origin, value: ScalarNode['value'], written = String(value)): ScalarNode {
  return { kind: 'scalar', at, value, written };
}

export function isText(node: Node): node is ScalarNode & { value: string } {
  return node.kind === 'scalar' && typeof node.value === 'string';
}

export function isNull(node: Node): boolean {
  return node.kind === 'scalar' && node.value === null;
}

/** One item may stand where a list is expected. */
export function itemsOf(node: Node): Node[] {
  return node.kind === 'list' ? node.items : [node];
}

export function spanOf(at: Origin): Span | undefined {
  return typeof at === 'string' ? undefined : at.source.span(at.start, at.end);
}

/** The node that a path leads to, or the last one on the way. */
export function nodeAt(node: Node, path: readonly PropertyKey[]): Node {
  const [key, ...rest] = path;
  if (key === undefined || node.kind === 'scalar') return node;
  const child = node.kind === 'list' ? node.items[Number(key)] : node.entries.get(String(key))?.node;
  return child ? nodeAt(child, rest) : node;
}

/** Plain data. The scalars in `asText` come out as they were written. */
export function toJson(node: Node, asText?: ReadonlySet<Node>): Json {
  if (node.kind === 'scalar') return asText?.has(node) ? node.written : node.value;
  if (node.kind === 'list') return node.items.map((item) => toJson(item, asText));
  return Object.fromEntries([...node.entries].map(([key, entry]) => [key, toJson(entry.node, asText)]));
}
