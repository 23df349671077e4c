// The fields that steps share. A nested map is a `z.strictObject`, so that no key is dropped.
import * as z from 'zod';
import { findKeyCode, KEY_CODES } from '../browser/keys.ts';
import { nearNames } from '../model/near.ts';
import type { Place } from '../model/places.ts';
import { coordinate, frameCount, refuse, space, text } from '../support/schemas.ts';
import { didYouMean } from '../support/words.ts';

export { frameCount, jsonObject, predicate, rect, script, size, steps, text } from '../support/schemas.ts';

export interface Duration {
  frames?: number;
  ms?: number;
}

export const duration = {
  frames: frameCount.optional().describe('How long, in frames.'),
  ms: z.number().min(0).optional().describe('How long, in milliseconds, rounded to frames.'),
};

export function framesIn(ms: number, fps: number): number {
  return Math.round((ms * fps) / 1000);
}

/** Undefined when the step leaves its duration to the default. */
export function framesOf({ frames, ms }: Duration, fps: number): number | undefined {
  return frames ?? (ms === undefined ? undefined : framesIn(ms, fps));
}

export const target = {
  target: text.optional().describe("A node's id or name, or visible text."),
  selector: text.optional().describe('A CSS selector, in place of `target`.'),
  index: z.int().min(0).optional().describe('Which of several matches, from 0.'),
};

export const place = {
  ...target,
  x: coordinate.optional().describe('Canvas pixels from the left, a percentage, or `{js: …}`.'),
  y: coordinate.optional().describe('Canvas pixels from the top, a percentage, or `{js: …}`.'),
  space: space.optional().describe("What `x` and `y` measure: the canvas, the engine's 2D world, or the page."),
};

export function placeProblem({ target, selector, index, x, y }: Place): string | undefined {
  const isNamed = target !== undefined || selector !== undefined;
  const isPoint = x !== undefined || y !== undefined;
  if (!isNamed && !isPoint) return 'needs a target, a selector, or a point (x and y)';
  if (isNamed && isPoint) return 'takes a target or a point, not both';
  if (target !== undefined && selector !== undefined) return 'takes a target or a selector, not both';
  if (isPoint && (x === undefined || y === undefined)) return 'needs both x and y';
  if (isPoint && index !== undefined) return 'takes an index only with a target or a selector';
  return undefined;
}

function keyProblem(name: string): string | undefined {
  if (findKeyCode(name)) return undefined;
  const hint = didYouMean(nearNames(name, KEY_CODES)) ?? 'Use a KeyboardEvent.code such as Space, or a plain a or 7.';
  return `names no key: "${name}". ${hint}`;
}

export const keyCode = text.check(refuse(keyProblem)).overwrite((name) => findKeyCode(name) ?? name);
