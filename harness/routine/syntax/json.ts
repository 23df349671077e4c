// JSON into a tree. Comments and trailing commas are fine, as editors allow them.
import { createRequire } from 'node:module';
import type { SourceFile } from '../../support/source-file.ts';
import type { Problems } from './problems.ts';
import { DEEPEST_NODE, type ListNode, type MapNode, type Node, type Origin, scalar, TOO_DEEP } from './tree.ts';

const load = createRequire(import.meta.url);

/** Undefined for a file with nothing in it, or with errors that leave no tree to read. */
export function parseJson(source: SourceFile, problems: Problems): Node | undefined {
  const { visit, printParseErrorCode } = load('jsonc-parser') as typeof import('jsonc-parser');
  const origin = (start: number, length: number): Origin => ({ source, start, end: start + length });
  const top: ListNode = { kind: 'list', at: origin(0, 0), items: [] };
  const open: (ListNode | MapNode)[] = [];
  let key = { name: '', at: top.at };
  let errorLine = -1;

  const add = (node: Node): void => {
    const parent = open.at(-1) ?? top;
    if (parent.kind === 'list') parent.items.push(node);
    else if (!parent.entries.has(key.name)) parent.entries.set(key.name, { at: key.at, node });
    else problems.add(key.at, `"${key.name}" is given twice, and one would be lost.`);
  };
  const begin = (node: ListNode | MapNode): void => {
    add(node);
    if (open.push(node) > DEEPEST_NODE) problems.limit(node.at, TOO_DEEP);
  };
  const end = (offset: number): void => {
    const at = open.pop()?.at;
    if (typeof at === 'object') at.end = offset + 1;
  };

  visit(
    source.text,
    {
      onObjectBegin: (offset) => begin({ kind: 'map', at: origin(offset, 1), entries: new Map() }),
      onArrayBegin: (offset) => begin({ kind: 'list', at: origin(offset, 1), items: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (name, offset, length) => {
        key = { name, at: origin(offset, length) };
      },
      onLiteralValue: (value, offset, length) => {
        const written = typeof value === 'string' ? value : source.text.slice(offset, offset + length);
        add(scalar(origin(offset, length), Math.abs(value) === Infinity ? written : value, written));
      },
      onError: (code, offset, length, line) => {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        if (line !== errorLine) problems.add(origin(offset, length), `This is not valid JSON: ${cause.toLowerCase()}.`);
        errorLine = line;
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return errorLine < 0 ? top.items[0] : undefined;
}
