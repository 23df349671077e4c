import type { Json } from '../../harness/model/json.ts';
import type { Facts } from '../../harness/model/monkey.ts';

export type Fact = [name: string, value: Facts[string]];

/** Every plain value within `value`, by its dotted path. */
export function leavesOf(value: Json, path: string, found: Fact[] = []): Fact[] {
  if (typeof value !== 'object' || value === null) found.push([path, value]);
  else for (const [key, field] of Object.entries(value)) leavesOf(field, `${path}.${key}`, found);
  return found;
}
