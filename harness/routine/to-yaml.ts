// Writes a routine as a person would: short forms, a step a line.
import * as yaml from 'yaml';
import type { PredicateKind } from '../model/predicates.ts';
import { PREDICATES } from '../predicates/index.ts';
import { findStep } from '../steps/index.ts';
import { isDefault, predicate, predicates, steps } from '../support/schemas.ts';
import { ROUTINE_FIELDS } from './fields.ts';
import { COMMON_FIELDS } from './read/step.ts';
import { isA, type Schema } from './read/value.ts';
import { settingsSchema } from './settings/fields.ts';

type Data = Record<string, unknown>;
type Fields = Readonly<Record<string, Schema>>;

function isMap(value: unknown): value is Data {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function shortenValue(value: unknown, schema: Schema | undefined): unknown {
  if (schema && isA(schema, predicate)) return shortenPredicate(value);
  if (schema && isA(schema, predicates)) return [value].flat().map(shortenPredicate);
  if (schema && isA(schema, steps)) return [value].flat().map(shortenStep);
  return value;
}

function shortenFields(values: Data, fields: Fields): Data {
  const stated = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(stated.map(([key, value]) => [key, shortenValue(value, fields[key])]));
}

/** The main field's value when it is alone, or else the fields. */
function shortValue(values: Data, { fields, main }: { fields: Fields; main?: string }): unknown {
  const stated = Object.entries(values).filter(([key, value]) => key === main || !isDefault(value, fields[key]));
  const short = shortenFields(Object.fromEntries(stated), fields);
  const [only, ...others] = Object.keys(short);
  if (only === undefined || others.length > 0) return short;
  if (main === 'duration' && only === 'frames') return `${short.frames}f`;
  if (main === 'duration' && only === 'ms') return `${short.ms}ms`;
  return only === main ? short[only] : short;
}

function shortenPredicate(long: unknown): unknown {
  if (!isMap(long) || !Object.hasOwn(PREDICATES, String(long.kind))) return long;
  const { kind, ...values } = long;
  const value = shortValue(values, PREDICATES[kind as PredicateKind]);
  return kind === 'expr' && typeof value === 'string' ? value : { [String(kind)]: value };
}

function shortenStep(long: unknown): unknown {
  const definition = isMap(long) && findStep(String(long.type));
  if (!definition) return long;
  // The last two are what loading adds.
  const { type, why, when, span: _span, script: _script, ...values } = long;
  const value = shortValue(values, definition);
  const common = shortenFields({ when, why }, COMMON_FIELDS);
  const isBare = isMap(value) && Object.keys({ ...value, ...common }).length === 0;
  return isBare ? type : { [definition.type]: value, ...common };
}

function holdsSteps(node: yaml.YAMLMap | yaml.YAMLSeq): boolean {
  return yaml.isMap(node) && node.has('steps');
}

/** `body` is a routine as plain data, as `inlineRoutine` takes it. Empty lists are left out. */
export function routineToYaml(body: object): string {
  const fields: Fields = { ...ROUTINE_FIELDS, ...settingsSchema.shape };
  const stated = Object.entries(body).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  const document = new yaml.Document(shortenFields(Object.fromEntries(stated), fields), {
    aliasDuplicateObjects: false,
  });

  const isBlockList = (pair: unknown): boolean =>
    yaml.isPair(pair) && ['steps', 'until', 'fail', 'expect', 'cases'].includes(String(pair.key));
  yaml.visit(document, {
    Collection(_key, node, path) {
      const [owner, parent] = [path.at(-2), path.at(-1)];
      const isItem = yaml.isSeq(parent) && isBlockList(owner) && String((owner as yaml.Pair).key) !== 'cases';
      node.flow = !(yaml.isDocument(parent) || isBlockList(parent) || isItem || holdsSteps(node));
      return node.flow ? yaml.visit.SKIP : undefined;
    },
  });
  return document.toString({ lineWidth: 0 });
}
