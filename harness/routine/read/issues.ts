// Says in our words what a schema found wrong.
import type * as z from 'zod';
import { nearNames } from '../../model/near.ts';
import { didYouMean, oneOf, shorten } from '../../support/words.ts';

type Issue = z.core.$ZodIssue;

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a map',
  record: 'a map',
};

function shown(input: unknown): string {
  if (Array.isArray(input)) return 'a list';
  return typeof input === 'object' && input !== null ? 'a map' : shorten(String(JSON.stringify(input)), 40);
}

/** The near names, or else all that there are. */
export function suggest(name: string, known: readonly string[]): string {
  return didYouMean(nearNames(name, known)) ?? (known.length > 0 ? `It takes ${oneOf(known)}.` : 'It takes none.');
}

function wrongType(issues: readonly Issue[]): string | undefined {
  const [first] = issues;
  return first?.code === 'invalid_type' && first.path.length === 0 ? first.expected : undefined;
}

/** Each message finishes a sentence that starts with the field's name. */
export function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? issue.expected}, not ${shown(issue.input)}`;
    case 'invalid_value': {
      const values = issue.values.map(String);
      return `must be ${oneOf(values)}, not ${shown(issue.input)}`;
    }
    case 'invalid_union': {
      const types = issue.errors.flatMap((branch) => TYPES[wrongType(branch) ?? ''] ?? []);
      return types.length > 0 ? `must be ${oneOf([...new Set(types)])}, not ${shown(issue.input)}` : undefined;
    }
    case 'too_small':
      if (issue.origin === 'number') return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
      return issue.minimum === 1 ? 'must not be empty' : `must be at least ${issue.minimum} long`;
    case 'too_big':
      return `must be at most ${issue.maximum}${['array', 'string'].includes(issue.origin) ? ' long' : ''}`;
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return `has no key ${oneOf(issue.keys.map(shown))}. ${suggest(issue.keys[0] ?? '', known)}`;
    }
    default:
      return undefined;
  }
}

function within(path: PropertyKey[], issues: readonly Issue[]): Issue[] {
  return issues.map((issue) => ({ ...issue, path: [...path, ...issue.path] }));
}

/** Where one branch of a union has the value's type, that branch says best what is wrong. */
export function closestIssues(issues: readonly Issue[]): Issue[] {
  return issues.flatMap((issue) => {
    if (issue.code !== 'invalid_union') return [issue];
    const fitting = issue.errors.filter((branch) => !wrongType(branch)).sort((a, b) => a.length - b.length);
    return fitting[0] ? closestIssues(within(issue.path, fitting[0])) : [issue];
  });
}

/** The paths at which text would have been accepted. */
export function pathsWantingText(issues: readonly Issue[]): PropertyKey[][] {
  return issues.flatMap((issue) => {
    if (issue.code === 'invalid_union') return pathsWantingText(within(issue.path, issue.errors.flat()));
    return issue.code === 'invalid_type' && issue.expected === 'string' ? [issue.path] : [];
  });
}
