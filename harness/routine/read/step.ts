// Reads a step in any of its forms: `{type: key, code: Space}`, `key: Space`, or a bare name.
import * as z from 'zod';
import { LIMITS } from '../../model/limits.ts';
import type { Step } from '../../model/routine.ts';
import type { StepDefinition } from '../../steps/define.ts';
import type { Duration } from '../../steps/fields.ts';
import { findStep, STEPS } from '../../steps/index.ts';
import { type RunStep, run } from '../../steps/run.ts';
import { predicate, steps } from '../../support/schemas.ts';
import { type Entries, isText, itemsOf, type Node, type Origin, scalar, spanOf, TOO_DEEP } from '../syntax/tree.ts';
import { type Form, type ReadField, readFields } from './fields.ts';
import { suggest } from './issues.ts';
import { fieldReader } from './predicate.ts';
import type { Reader, StepReader } from './reader.ts';
import { expand, without } from './short-form.ts';
import { splice } from './splice.ts';
import { isA } from './value.ts';

/** What any step may carry. */
export const COMMON_FIELDS = {
  why: z.string().optional().describe('What the step is for. It is shown in the report.'),
  when: predicate.optional().describe('The step is skipped unless this holds.'),
};

export const DURATION = /^(\d+(?:\.\d+)?|\.\d+) ?(ms|s|f)?$/;

type LongForm = [definition: StepDefinition, fields: Entries | undefined];

function definitionOf(type: string, at: Origin, { problems }: Reader): StepDefinition | undefined {
  const types = (): string[] => STEPS.map((each) => each.type);
  return findStep(type) ?? problems.add(at, `There is no step "${type}".`, suggest(type, types()));
}

/** Turns `duration: 30f` into `frames: 30`, and `1.5s` into `ms: 1500`. */
function withDuration(fields: Entries, reader: Reader): Entries | undefined {
  const entry = fields.get('duration');
  const node = entry && splice(entry.node, reader);
  if (!entry || !node) return entry ? undefined : fields;
  const [, amount, unit] = (node.kind === 'scalar' && DURATION.exec(String(node.value))) || [];
  if (!amount)
    return reader.problems.add(node.at, 'This is not a duration.', 'Write 500ms, 1.5s, 30f or a number of ms.');
  const value = scalar(node.at, Number(unit === 's' ? `${amount}e3` : amount));
  return without(fields, 'duration').set(unit === 'f' ? 'frames' : 'ms', { at: entry.at, node: value });
}

function shortForm(entries: Entries, at: Origin, reader: Reader): LongForm | undefined {
  const own = [...entries].filter(([key]) => !Object.hasOwn(COMMON_FIELDS, key));
  const [type, entry] = own.find(([key]) => findStep(key)) ?? own[0] ?? [];
  if (type === undefined || !entry) return reader.problems.add(at, 'This step does not say what to do.');
  const definition = definitionOf(type, entry.at, reader);
  if (!definition) return undefined;

  let fields = expand(type, definition, entry, reader);
  if (fields && definition.main === 'duration' && entry.node.kind !== 'map') fields = withDuration(fields, reader);
  for (const [key, other] of without(entries, type)) {
    const problem = `"${key}" cannot stand beside the step "${type}".`;
    if (fields?.has(key) && Object.hasOwn(COMMON_FIELDS, key))
      reader.problems.add(other.at, `"${key}" is given twice.`);
    else if (Object.hasOwn(COMMON_FIELDS, key)) fields?.set(key, other);
    else if (Object.hasOwn(definition.fields, key))
      reader.problems.add(other.at, problem, `Its fields go inside: ${type}: { …, ${key}: … }.`);
    else if (findStep(key)) reader.problems.add(other.at, problem, 'Start it with "- " to make it the next step.');
    else reader.problems.add(other.at, problem, suggest(key, Object.keys(COMMON_FIELDS)));
  }
  return [definition, fields];
}

function longForm(node: Node, reader: Reader): LongForm | undefined {
  if (isText(node)) {
    const definition = definitionOf(node.value, node.at, reader);
    return definition && [definition, new Map()];
  }
  if (node.kind !== 'map') return reader.problems.add(node.at, 'A step belongs here, such as "wait: 1s".');
  const type = node.entries.get('type')?.node;
  if (!type) return shortForm(node.entries, node.at, reader);
  const definition = definitionOf(type.kind === 'scalar' ? type.written : '', type.at, reader);
  return definition && [definition, without(node.entries, 'type')];
}

function formOf({ type, fields, validate }: StepDefinition): Form {
  return {
    name: type,
    fields: { ...fields, ...COMMON_FIELDS },
    validate: (values: Duration) => {
      const isTimedTwice = values.frames !== undefined && values.ms !== undefined;
      return isTimedTwice ? 'takes frames or ms, not both' : validate?.({ type, ...values });
    },
  };
}

function readStep(node: Node, reader: StepReader, depth: number): Step | undefined {
  if (depth > LIMITS.depth) reader.problems.limit(node.at, TOO_DEEP);
  reader.count(node.at);
  const [definition, entries] = longForm(node, reader) ?? [];
  if (!definition || !entries) return undefined;

  const readField: ReadField = (name, schema, field) => {
    if (isA(schema, steps)) return readSteps(field, reader, depth + 1);
    return fieldReader(name === 'why' ? { ...reader, args: new Map() } : reader)(name, schema, field);
  };
  const values = readFields(formOf(definition), entries, node.at, reader, readField);
  const step = { type: definition.type, ...values, span: spanOf(node.at) };
  if (definition !== run || typeof values.routine !== 'string') return step;
  return { ...step, script: reader.call(values.routine, entries.get('args')?.node, node.at) } as RunStep;
}

export function readSteps(node: Node | undefined, reader: StepReader, depth = 0): Step[] {
  return (node ? itemsOf(node) : []).flatMap((item) => readStep(item, reader, depth) ?? []);
}
