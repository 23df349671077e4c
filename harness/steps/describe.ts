import type { Predicate } from '../model/predicates.ts';
import type { Step } from '../model/routine.ts';
import { describePredicate } from '../predicates/describe.ts';
import { isDefault } from '../support/schemas.ts';
import { counted, shorten } from '../support/words.ts';
import type { Duration } from './fields.ts';
import { findStep } from './index.ts';

function describeValue(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return value.map(describeValue).join('+');
  if ('kind' in value) return describePredicate(value as Predicate);
  const entries = Object.entries(value).map(([key, each]) => `${key} ${describeValue(each)}`);
  return `(${entries.join(', ')})`;
}

/** The step in a few words: `key ArrowRight for 30 frames`. */
export function describeStep(step: Step): string {
  const { main, fields = {} } = findStep(step.type) ?? {};
  const { frames, ms, steps: _nested, ...values } = step as Step & Duration & Record<string, unknown>;
  const words = [step.type];
  for (const [name, schema] of Object.entries(fields)) {
    const value = values[name];
    if (value === undefined || (isDefault(value, schema) && name !== main)) continue;
    const shown = name === 'args' ? JSON.stringify(value) : describeValue(value);
    words.push(name === main ? shown : `${name} ${shown}`);
  }
  const length = frames === undefined ? ms !== undefined && `${ms} ms` : counted(frames, 'frame');
  if (length) words.push(main === 'duration' ? length : `for ${length}`);
  return shorten(words.join(' '), 120);
}
