import { nearNames } from '../../harness/model/near.ts';
import type { Comparison } from '../../harness/model/predicates.ts';
import { stringify } from '../natives.ts';
import { asData, toPlain } from '../run/plain.ts';
import type { LazyReading } from './evaluator.ts';

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** A value in a few characters, for messages. */
export function show(value: unknown): string {
  let text: string;
  try {
    text = typeof value === 'string' || isObject(value) ? stringify(toPlain(value, { most: 100 })) : String(value);
  } catch {
    text = 'an object';
  }
  return text.length > 120 ? `${text.slice(0, 119)}…` : text;
}

export function missingKey(owner: string, key: string, holder: unknown): Error {
  const near = isObject(holder) ? nearNames(key, Object.keys(holder)) : [];
  return new Error(`${owner} has no "${key}"${near.length > 0 ? ` (did you mean ${near.join(' or ')}?)` : ''}`);
}

/** Follows a dotted path. A missing part throws, so that a slip is never read as a value. */
export function readPath(root: unknown, path: string, owner: string): unknown {
  let value = root;
  let walked = owner;
  for (const key of path === '' ? [] : path.split('.')) {
    const next = value === null || value === undefined ? undefined : (value as Record<string, unknown>)[key];
    if (next === undefined || typeof next === 'function') throw missingKey(walked, key, value);
    value = next;
    walked += `.${key}`;
  }
  return value;
}

/** Structural, with a Set, a Map or a typed array taken for what the snapshot shows. */
export function equal(first: unknown, second: unknown): boolean {
  const a = asData(first);
  const b = asData(second);
  if (!isObject(a) || !isObject(b)) return a === b || Object.is(a, b);
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const keysOf = (object: Record<string, unknown>): string[] =>
    Object.keys(object).filter((key) => object[key] !== undefined);
  const keys = keysOf(a);
  return keys.length === keysOf(b).length && keys.every((key) => equal(a[key], b[key]));
}

/** Compares without coercion. Values that the operator cannot take are unreadable. */
export function compare(name: string, actual: unknown, { op, value }: Comparison): LazyReading {
  const reading = (holds: boolean | null, why = ''): LazyReading => ({
    holds,
    detail: () => `${name} is ${show(actual)}${why}`,
  });
  if (op === 'eq' || op === 'ne') return reading(equal(actual, value) === (op === 'eq'));
  if (op === 'contains') {
    const list = asData(actual);
    if (Array.isArray(list)) return reading(list.some((item) => equal(item, value)));
    if (typeof actual === 'string' && typeof value === 'string') return reading(actual.includes(value));
    return reading(null, `, which cannot contain ${show(value)}`);
  }
  if (typeof actual !== 'number' || typeof value !== 'number' || Number.isNaN(actual)) {
    return reading(null, `, and ${op} needs two numbers`);
  }
  return reading({ gt: actual > value, gte: actual >= value, lt: actual < value, lte: actual <= value }[op]);
}
