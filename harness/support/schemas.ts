// The kinds of value that routines and settings are made of. A message finishes a sentence that names the field.

import * as z from 'zod';
import type { Size } from '../model/geometry.ts';
import type { Json, JsonObject } from '../model/json.ts';
import { LIMITS } from '../model/limits.ts';
import { matcher } from '../model/pattern.ts';
import type { Coordinate } from '../model/places.ts';
import type { Predicate } from '../model/predicates.ts';
import type { Step } from '../model/routine.ts';
import { messageOf } from './errors.ts';
import { conditionProblem, expressionProblem, scriptProblem } from './javascript.ts';
import { counted } from './words.ts';

/** A check that reports what `problem` finds, if anything. */
export function refuse<T>(problem: (value: T) => string | undefined): (payload: z.core.ParsePayload<T>) => void {
  return ({ value, issues }) => {
    const message = problem(value);
    if (message) issues.push({ code: 'custom', message, input: value });
  };
}

/** The parser hands a number to any string field as it was written, so `007` stays `007`. */
export const text = z.string().min(1);

function code(problem: (js: string) => string | undefined): z.ZodString {
  const withoutSemicolon = (js: string): string => js.trim().replace(/;$/, '');
  // The parser never puts an argument into a field of this media type.
  return text.overwrite(withoutSemicolon).check(refuse(problem)).meta({ contentMediaType: 'text/javascript' });
}

const invalid = (problem: string | undefined): string | undefined => problem && `is not valid JavaScript: ${problem}`;
const misleading = (problem: string | undefined): string | undefined => problem && `is not a test, since ${problem}`;

export const expression = code((js) => invalid(expressionProblem(js)));
export const awaitedExpression = code((js) => invalid(expressionProblem(js, true)));
export const condition = code((js) => invalid(expressionProblem(js)) ?? misleading(conditionProblem(js)));
/** An expression or statements, which may await. */
export const script = code((js) => invalid(scriptProblem(js)));

/** A substring or a `/regex/`. */
export const pattern = text.check(
  refuse((value) => {
    try {
      matcher(value);
      return undefined;
    } catch (error) {
      return `is not a valid pattern: ${messageOf(error)}`;
    }
  }),
);

/** What the parser reads is JSON already. */
export const json = z.unknown().nonoptional() as z.ZodType<Json>;
export const jsonObject: z.ZodType<JsonObject> = z.record(z.string(), json);

/** A list, for which one item may stand. */
export function listOf(item: z.ZodString): z.ZodType<string[]> {
  return z.union([item, z.array(item)]).transform((value) => [value].flat());
}

export const frameCount = z
  .int()
  .min(0)
  .max(LIMITS.frames, `is past the limit of ${counted(LIMITS.frames, 'frame')}`);

export const coordinate = z.union(
  [
    z.number(),
    z.string().regex(/^-?(\d+\.?\d*|\.\d+)%$/, 'must be a number, a percentage such as 50%, or {js: …}'),
    z.strictObject({ js: expression }),
  ],
  'must be a number, a percentage such as 50%, or {js: …}',
) as z.ZodType<Coordinate>;

export const space = z.enum(['canvas', 'world', 'page']);

export const rect = z.strictObject({
  x: z.number(),
  y: z.number(),
  width: z.number().positive(),
  height: z.number().positive(),
});

const SIZE = /^([1-9]\d*) ?[xX×] ?([1-9]\d*)$/;
const NOT_A_SIZE = 'must be a size such as 800x600, or {width, height}';

export const sizeText = z
  .string()
  .regex(SIZE, NOT_A_SIZE)
  .transform((value): Size => {
    const [, width, height] = SIZE.exec(value) ?? [];
    return { width: Number(width), height: Number(height) };
  });
export const sizeFields = { width: z.int().positive(), height: z.int().positive() };

export function pictureProblem({ width, height, scale = 1 }: Size & { scale?: number }): string | undefined {
  const tooLarge = width * height * scale ** 2 > LIMITS.picturePixels;
  return tooLarge ? `is past the limit of ${LIMITS.picturePixels / 1e6} megapixels` : undefined;
}

export const size: z.ZodType<Size> = z
  .union([sizeText, z.strictObject(sizeFields)], NOT_A_SIZE)
  .check(refuse(pictureProblem));

// These three only mark a field. The parser fills it, since it knows the short forms and the source lines.
export const predicate = z.any().meta({ $ref: '#/definitions/predicate' }) as z.ZodType<Predicate>;
export const predicates = z.any().meta({ $ref: '#/definitions/predicates' }) as z.ZodType<Predicate[]>;
export const steps = z.any().meta({ $ref: '#/definitions/steps' }) as z.ZodType<Step[]>;

/** Whether a field would have this value if it were left out. */
export function isDefault(value: unknown, schema: z.core.$ZodType | undefined): boolean {
  const definition = schema?._zod.def ?? {};
  return 'defaultValue' in definition && definition.defaultValue === value;
}
