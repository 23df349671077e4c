import { assert } from './assert.ts';
import { command } from './command.ts';
import type { StepDefinition } from './define.ts';
import { drag } from './drag.ts';
import { hover } from './hover.ts';
import { invoke } from './invoke.ts';
import { key, keyDown, keys, keyUp } from './key.ts';
import { matchScreenshot } from './match-screenshot.ts';
import { repeat } from './repeat.ts';
import { run } from './run.ts';
import { screenshot } from './screenshot.ts';
import { evalStep, remember } from './script.ts';
import { tap } from './tap.ts';
import { wait } from './wait.ts';
import { waitUntil } from './wait-until.ts';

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
  wait,
  waitUntil,
  assert,
  screenshot,
  matchScreenshot,
  command,
  invoke,
  remember,
  evalStep,
  run,
  repeat,
];

export function findStep(type: string): StepDefinition | undefined {
  return STEPS.find((definition) => definition.type === type);
}
