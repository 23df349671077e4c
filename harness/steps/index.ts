import * as z from 'zod';
import type { Step } from '../model/routine.ts';
import { assert } from './assert.ts';
import { bot } from './bot.ts';
import { command } from './command.ts';
import type { StepDefinition } from './define.ts';
import { drag } from './drag.ts';
import { gamepad } from './gamepad.ts';
import { hover } from './hover.ts';
import { invoke } from './invoke.ts';
import { key, keyDown, keys, keyUp } from './key.ts';
import { look } from './look.ts';
import { matchScreenshot } from './match-screenshot.ts';
import { monkey, responds } from './monkey.ts';
import { pointer } from './pointer.ts';
import { repeat } from './repeat.ts';
import { run } from './run.ts';
import { screenshot } from './screenshot.ts';
import { evalStep, remember } from './script.ts';
import { scroll } from './scroll.ts';
import { tap } from './tap.ts';
import { typeText } from './type-text.ts';
import { wait } from './wait.ts';
import { waitUntil } from './wait-until.ts';
import { reload, reseed, resize, visibility } from './world.ts';

/** Every type of step, in the order of the reference page. */
// biome-ignore format: one step a line
export const STEPS: StepDefinition[] = [
  tap,
  key,
  keys,
  keyDown,
  keyUp,
  drag,
  hover,
  pointer,
  look,
  scroll,
  typeText,
  gamepad,
  wait,
  waitUntil,
  assert,
  screenshot,
  matchScreenshot,
  command,
  invoke,
  remember,
  evalStep,
  reload,
  resize,
  visibility,
  reseed,
  run,
  repeat,
  monkey,
  responds,
  bot,
];

export function findStep(type: string): StepDefinition | undefined {
  return STEPS.find((definition) => definition.type === type);
}

/** A step that was made by code, as the parser would have read it. */
export function withDefaults(step: Step): Step {
  const fields = Object.entries(findStep(step.type)?.fields ?? {});
  const values = fields.map(([name, schema]) => [name, z.parse(schema, Reflect.get(step, name))]);
  return { ...step, ...Object.fromEntries(values) };
}
