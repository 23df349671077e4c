import type { Facts } from '../../model/monkey.ts';
import { changedFacts } from './states.ts';

export interface Sample {
  frame: number;
  facts: Facts;
}

const ROUNDING = 1e-6;

/** Whether a number keeps in step with the frames, give or take its own smallest step. */
function isClock(name: string, samples: Sample[]): boolean {
  const values = samples.map(({ facts }) => facts[name]);
  if (!values.every((value) => typeof value === 'number') || new Set(values).size < 3) return false;
  const [first, last] = [samples[0], samples.at(-1)] as [Sample, Sample];
  const start = values[0] as number;
  const rate = ((values.at(-1) as number) - start) / (last.frame - first.frame);
  const steps = values.slice(1).map((value, index) => value - (values[index] as number));
  if (steps.some((step) => step * rate < 0)) return false;
  const slack = Math.min(...steps.filter((step) => step !== 0).map(Math.abs)) + ROUNDING;
  return samples.every(({ frame }, index) => {
    return Math.abs((values[index] as number) - start - rate * (frame - first.frame)) <= slack;
  });
}

/** A fact that changed in the course of these samples. Clocks do not count: they run on in a game that is stuck. */
export function firstChange(samples: Sample[]): string | undefined {
  const changed = samples.flatMap(({ facts }) => changedFacts((samples[0] as Sample).facts, facts));
  return [...new Set(changed)].find((name) => !isClock(name, samples));
}
