// JSON Schemas for editors, short forms included. They follow from the same definitions as the parser.
import * as z from 'zod';
import { PREDICATES } from '../predicates/index.ts';
import { STEPS } from '../steps/index.ts';
import { ROUTINE_FIELDS } from './fields.ts';
import { COMMON_FIELDS, DURATION } from './read/step.ts';
import type { Schema } from './read/value.ts';
import { settingsSchema } from './settings/fields.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

interface Definition {
  description: string;
  fields: z.ZodRawShape;
  main?: string;
}

const ref = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });
const oneOrMany = (item: JsonSchema): JsonSchema => ({ anyOf: [{ type: 'array', items: item }, item] });

function closed(properties: Record<string, JsonSchema>, required: string[] = []): JsonSchema {
  return { type: 'object', properties, required, additionalProperties: false };
}

/** Allows what the parser allows besides: a number for text, and `{param}` for any single value. */
function loosen(schema: JsonSchema): void {
  const { description, ...strict } = schema;
  const isFreeText = schema.type === 'string' && !schema.pattern && !schema.enum;
  if (typeof schema.type !== 'string' || ['object', 'array'].includes(schema.type)) return;
  for (const key of Object.keys(strict)) delete schema[key];
  schema.anyOf = [strict, ...(isFreeText ? [{ type: 'number' }, { type: 'boolean' }] : [ref('param')])] as JsonSchema[];
}

function convert(schema: Schema): JsonSchema {
  const { $schema: _draft, ...converted } = z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => loosen(jsonSchema),
  });
  return converted;
}

function convertAll(fields: z.ZodRawShape): Record<string, JsonSchema> {
  return Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name, convert(schema)]));
}

function mainValue({ fields, main }: Definition): JsonSchema[] {
  if (main === 'duration')
    return [{ type: 'number', minimum: 0 }, { type: 'string', pattern: DURATION.source }, ref('param')];
  const schema = main === undefined ? undefined : fields[main];
  return schema ? [convert(schema)] : [];
}

/** The long form, told by `key`, and the short one. */
function forms(key: string, name: string, definition: Definition, common: Record<string, JsonSchema>): JsonSchema[] {
  const { description, fields, main } = definition;
  const own = convertAll(fields);
  const required = Object.keys(fields).filter((field) => fields[field]?._zod.optin === undefined);
  const values = [closed({ ...own, ...common }, required)];
  if (required.every((field) => field === main)) values.push(...mainValue(definition));
  if (required.length === 0) values.push({ type: 'null' });
  return [
    closed({ [key]: { const: name, description }, ...own, ...common }, [key, ...required]),
    closed({ [name]: { description, anyOf: values }, ...common }, [name]),
    ...(key === 'type' && required.length === 0 ? [{ const: name, description }] : []),
  ];
}

function predicateDefinitions(): Record<string, JsonSchema> {
  const kinds = Object.entries(PREDICATES).flatMap(([kind, { description, fields, main }]) =>
    forms('kind', kind, { description: `True when ${description}`, fields, main }, {}),
  );
  return {
    param: { type: 'string', pattern: '\\{[^{}]+\\}', description: 'The value of a param.' },
    predicate: { anyOf: [{ type: 'string', minLength: 1, description: 'An expression.' }, ...kinds] },
    predicates: oneOrMany(ref('predicate')),
  };
}

function document(title: string, fields: z.ZodRawShape, definitions: Record<string, JsonSchema>): object {
  const properties = { $schema: { type: 'string' } as const, ...convertAll(fields) };
  return { $schema: 'http://json-schema.org/draft-07/schema#', title, ...closed(properties), definitions };
}

/** By file name. The build writes them to dist/schemas. */
export function jsonSchemas(): Record<string, object> {
  const common = convertAll(COMMON_FIELDS);
  const step = { anyOf: STEPS.flatMap((definition) => forms('type', definition.type, definition, common)) };
  const definitions = { ...predicateDefinitions(), step, steps: oneOrMany(ref('step')) };
  return {
    'routine.json': document('game-harness routine', { ...ROUTINE_FIELDS, ...settingsSchema.shape }, definitions),
    'settings.json': document('game-harness settings', settingsSchema.shape, predicateDefinitions()),
  };
}
