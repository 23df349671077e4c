// How much a routine comes to once its repeats and calls are expanded.
import type { Script, Step } from '../model/routine.ts';
import { type Duration, framesOf } from '../steps/fields.ts';
import { findStep } from '../steps/index.ts';
import { cached } from '../support/once.ts';

export interface Extent {
  steps: number;
  /** The least that it takes: only stated durations count. */
  frames: number;
  depth: number;
  /** Whether any step is a check, or calls a routine that has one. */
  checks: boolean;
}

type AnyStep = Step & Duration & { times?: number };

function listsChecks({ until, fail, expect }: Script): boolean {
  return until.length + fail.length + expect.length > 0;
}

/** `known` keeps this linear when routines call one another many times over. */
export function extentOf(steps: Step[], fps: number, known = new Map<Step[], Extent>()): Extent {
  const total: Extent = { steps: 0, frames: 0, depth: 0, checks: false };
  for (const step of steps as AnyStep[]) {
    const nested = step.script?.steps ?? step.steps;
    const inner = nested && cached(known, nested, () => extentOf(nested, fps, known));
    const times = step.times ?? 1;
    total.steps += times * Math.max(1, inner?.steps ?? 0);
    total.frames += times * (inner?.frames ?? framesOf(step, fps) ?? 0);
    if (inner) total.depth = Math.max(total.depth, inner.depth + 1);
    const { role, judges = false } = findStep(step.type) ?? {};
    total.checks ||= role === 'check' || judges || inner?.checks === true;
    total.checks ||= step.script !== undefined && listsChecks(step.script);
  }
  return total;
}

/** A routine with no check anywhere, which can never be called a pass. */
export function isMacro(script: Script): boolean {
  return !listsChecks(script) && !extentOf(script.steps, 1).checks;
}
