import type { Json } from '../../harness/model/json.ts';
import { stringify } from '../natives.ts';

const MAX_DEPTH = 32;

/** JSON of our own data, whatever the game has put on `Array.prototype` or `Object.prototype`. */
export function toJson(value: unknown): string {
  return stringify(value, function untouched(this: Record<string, unknown>, key: string) {
    return this[key];
  });
}

/** A built-in that hides its contents from `Object.keys`, as a list, a map of fields or text. Anything else as it is. */
export function asData(value: unknown): unknown {
  if (typeof value !== 'object') return value;
  if (isCollection(value)) return [...value];
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Date ? value.toJSON() : value;
}

function isCollection(value: unknown): value is Iterable<unknown> {
  return value instanceof Set || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

export class TooLarge extends Error {}

/**
 * A copy of a game's value as plain data. Cycles, functions and numbers that JSON lacks become text, so nothing is
 * taken for null. Past `most` values the rest is cut, and past `maxChars` it throws.
 */
export function toPlain(
  root: unknown,
  { most = Number.POSITIVE_INFINITY, maxChars = Number.POSITIVE_INFINITY } = {},
): Json {
  const path: object[] = [];
  let values = 0;
  let chars = 0;

  function count(size: number): void {
    chars += size + 1;
    if (chars > maxChars) throw new TooLarge();
  }

  function copy(value: unknown): Json {
    values++;
    if (typeof value !== 'object' || value === null) {
      const plain = primitive(value);
      count(String(plain).length);
      return plain;
    }
    if (path.includes(value)) return '[cycle]';
    if (path.length >= MAX_DEPTH || values > most) return '[…]';
    path.push(value);
    const plain = copyObject(value);
    path.pop();
    return plain;
  }

  function copyObject(value: object): Json {
    if (Array.isArray(value) || isCollection(value)) {
      const items: Json[] = [];
      for (const item of value) {
        items.push(values > most ? '[…]' : copy(item));
        if (items.length > most) break;
      }
      return items;
    }
    if (value instanceof Date) return value.toJSON();
    if (globalThis.Node && value instanceof Node) return `<${value.nodeName.toLowerCase()}>`;
    const entries: [unknown, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
    const fields: [string, Json][] = [];
    for (const [key, field] of entries) {
      if (values > most) break;
      if (field === undefined || typeof field === 'function') continue;
      count(String(key).length + 3);
      fields.push([String(key), copy(field)]);
    }
    return Object.fromEntries(fields);
  }

  return copy(root);
}

function primitive(value: unknown): Json {
  if (value === undefined || value === null) return null;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value === 0 ? 0 : value;
  return typeof value === 'function' ? '[function]' : String(value);
}
