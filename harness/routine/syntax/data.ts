import type { Problems } from './problems.ts';
import { DEEPEST_NODE, type Entries, type Node, scalar, TOO_DEEP } from './tree.ts';

/** Plain data into a tree. A key whose value is undefined is left out, as JSON would leave it. */
export function parseData(data: unknown, problems: Problems, at = '', depth = 0): Node {
  if (depth > DEEPEST_NODE) problems.limit('', TOO_DEEP);
  if (Array.isArray(data)) {
    const items = Array.from(data, (item, index) => parseData(item, problems, `${at}[${index}]`, depth + 1));
    return { kind: 'list', at, items };
  }
  if (data instanceof Date) return scalar(at, data.toJSON());
  if (typeof data === 'object' && data !== null && !(data instanceof RegExp)) {
    const entries: Entries = new Map();
    for (const [key, value] of Object.entries(data)) {
      const path = at ? `${at}.${key}` : key;
      if (value !== undefined) entries.set(key, { at: path, node: parseData(value, problems, path, depth + 1) });
    }
    return { kind: 'map', at, entries };
  }
  if (typeof data === 'string' || typeof data === 'boolean' || data === null) return scalar(at, data);
  if (typeof data === 'number' && Number.isFinite(data)) return scalar(at, data);
  if (!(data instanceof RegExp)) problems.add(at, `${String(data)} is not a value that JSON can hold.`);
  return scalar(at, String(data));
}
