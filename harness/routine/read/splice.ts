// Puts arguments in place of `{name}`.
import { LIMITS } from '../../model/limits.ts';
import { nearNames } from '../../model/near.ts';
import { didYouMean } from '../../support/words.ts';
import { type Entries, type Node, type ScalarNode, scalar } from '../syntax/tree.ts';
import type { Reader } from './reader.ts';

const PLACEHOLDER = /\{([\p{L}_][\p{L}\p{N}_-]*)\}/gu;

export const PARAM_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;

function spliceText(node: ScalarNode, template: string, { args, problems }: Reader): Node | undefined {
  let length = template.length;
  for (const [placeholder, name = ''] of template.matchAll(PLACEHOLDER)) {
    if (!args.has(name)) {
      // Other braces are the text's own, as in a regex.
      const near = nearNames(name, args.keys());
      const isSlip = placeholder === template || (name.length > 2 && near.length > 0);
      if (isSlip) return problems.add(node.at, `${placeholder} is not one of the params.`, didYouMean(near));
      continue;
    }
    const value = args.get(name);
    if (value === undefined) return undefined;
    if (placeholder === template) return scalar(node.at, value);
    length += String(value).length;
  }
  if (length > LIMITS.routineBytes) problems.limit(node.at, 'With its arguments, this is past the limit of 16 MB.');
  const text = template.replace(PLACEHOLDER, (placeholder, name) => String(args.get(name) ?? placeholder));
  return { ...node, value: text, written: text };
}

/** Undefined when the node needs an argument that has no value. An expression (`js`) is left as it is. */
export function splice(node: Node, reader: Reader): Node | undefined {
  if (reader.args.size === 0) return node;
  if (node.kind === 'scalar') return typeof node.value === 'string' ? spliceText(node, node.value, reader) : node;
  if (node.kind === 'list') {
    const items = node.items.map((item) => splice(item, reader));
    return items.every((item) => item !== undefined) ? { ...node, items } : undefined;
  }
  const entries: Entries = new Map();
  for (const [key, entry] of node.entries) {
    const spliced = key === 'js' ? entry.node : splice(entry.node, reader);
    if (spliced) entries.set(key, { at: entry.at, node: spliced });
  }
  return entries.size === node.entries.size ? { ...node, entries } : undefined;
}
