// A routine's params, and the arguments that are given for them.
import * as z from 'zod';
import type { Args } from '../../model/routine.ts';
import type { Problems } from '../syntax/problems.ts';
import { type Entries, isNull, type Node, type Origin } from '../syntax/tree.ts';
import { readFields } from './fields.ts';
import { suggest } from './issues.ts';
import type { Bindings, Reader } from './reader.ts';
import { PARAM_NAME, splice } from './splice.ts';
import { readValue } from './value.ts';

export interface Param {
  type: 'number' | 'string' | 'boolean';
  default?: Args[string];
  description?: string;
}

export type Params = ReadonlyMap<string, Param>;

export const PARAM_FIELDS = {
  type: z.enum(['number', 'string', 'boolean']),
  default: z.union([z.string(), z.number(), z.boolean()]).optional(),
  description: z.string().optional(),
};

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i;

/** Text becomes the param's type, since a command line has nothing else. */
function coerce(name: string, { type }: Param, node: Node, problems: Problems): Args[string] | undefined {
  if (node.kind === 'scalar' && !isNull(node)) {
    const { value, written } = node;
    if (type === 'string') return written;
    if (type === 'number' && (typeof value === 'number' || DECIMAL.test(written))) return Number(value);
    if (type === 'boolean' && /^(true|false)$/i.test(written)) return written.toLowerCase() === 'true';
  }
  const given = node.kind === 'scalar' ? `"${node.written}"` : `a ${node.kind}`;
  return problems.add(
    node.at,
    `"${name}" must be ${type === 'boolean' ? 'true or false' : `a ${type}`}, not ${given}.`,
  );
}

function readParam(name: string, node: Node, reader: Reader): Param {
  if (node.kind !== 'map') return { type: readValue(name, PARAM_FIELDS.type, node, reader) ?? 'string' };
  const form = { name: `The param "${name}"`, fields: PARAM_FIELDS };
  const read = readFields(form, node.entries, node.at, reader) as Partial<Param>;
  const param = { ...read, type: read.type ?? 'string' };
  const fallback = node.entries.get('default')?.node;
  if (fallback && read.default !== undefined) param.default = coerce(name, param, fallback, reader.problems);
  return param;
}

function entriesOf(what: string, node: Node | undefined, problems: Problems): Entries {
  if (node && node.kind !== 'map') problems.add(node.at, `${what} must be a map of names.`);
  return node?.kind === 'map' ? node.entries : new Map();
}

export function readParams(node: Node | undefined, problems: Problems): Params {
  const params = new Map<string, Param>();
  for (const [name, entry] of entriesOf('"params"', node, problems)) {
    if (!PARAM_NAME.test(name))
      problems.add(entry.at, `"${name}" cannot name a param.`, 'Use letters, digits, _ and -.');
    params.set(name, readParam(name, entry.node, { problems, args: new Map() }));
  }
  return params;
}

/** The arguments in `node`, each of its param's type. They may use the reader's own. */
export function readArgs(routine: string, params: Params, node: Node | undefined, reader: Reader): Bindings {
  const args = new Map<string, Args[string] | undefined>();
  for (const [name, entry] of entriesOf('Arguments', node, reader.problems)) {
    const param = params.get(name);
    if (param) {
      const value = splice(entry.node, reader);
      args.set(name, value && coerce(name, param, value, reader.problems));
    } else {
      reader.problems.add(entry.at, `${routine} has no param "${name}".`, suggest(name, [...params.keys()]));
    }
  }
  return args;
}

/** The params that have neither an argument nor a default. */
export function missingArgs(params: Params, given: Bindings): string[] {
  return [...params].filter(([name, param]) => !given.has(name) && param.default === undefined).map(([name]) => name);
}

export function reportMissing(routine: string, missing: string[], at: Origin, fix: string, problems: Problems): void {
  for (const name of missing) problems.add(at, `${routine} needs the argument "${name}".`, fix.replace('NAME', name));
}

export function withDefaults(params: Params, given: Bindings): Bindings {
  return new Map([...params].map(([name, param]) => [name, given.has(name) ? given.get(name) : param.default]));
}

export function toArgs(bindings: Bindings): Args {
  return Object.fromEntries([...bindings].filter((entry): entry is [string, Args[string]] => entry[1] !== undefined));
}
