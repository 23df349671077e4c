import type { Json, JsonObject } from '../../model/json.ts';

const MOST_CHANGES = 50;
const MOST_CHARS = 200;

function isContainer(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null;
}

function brief(value: Json | undefined): Json {
  const text = JSON.stringify(value ?? null);
  return text.length > MOST_CHARS ? `${text.slice(0, MOST_CHARS)}…` : (value ?? null);
}

/** What differs between two snapshots, by dotted path. Lists of different lengths give only their lengths. */
export function changesBetween(before: Json, after: Json): Record<string, [Json, Json]> {
  const changes: [string, [Json, Json]][] = [];
  const visit = (path: string, a: Json | undefined, b: Json | undefined): void => {
    if (changes.length >= MOST_CHANGES || a === b) return;
    const inside = (key: string): string => (path ? `${path}.${key}` : key);
    if (Array.isArray(a) && Array.isArray(b) && a.length !== b.length)
      changes.push([inside('length'), [a.length, b.length]]);
    else if (!isContainer(a) || !isContainer(b)) changes.push([path || '$state', [brief(a), brief(b)]]);
    else for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) visit(inside(key), a[key], b[key]);
  };
  visit('', before, after);
  return Object.fromEntries(changes);
}
