import type { StepDefinition } from './define.ts';
import { run } from './run.ts';
import { wait } from './wait.ts';

/** Every type of step, in the order of the reference page. */
// biome-ignore format: one step a line
export const STEPS: StepDefinition[] = [
  wait,
  run,
];

export function findStep(type: string): StepDefinition | undefined {
  return STEPS.find((definition) => definition.type === type);
}
