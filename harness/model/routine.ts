import type { Predicate } from './predicates.ts';
import type { Settings } from './settings.ts';
import type { Span } from './source.ts';

export type Args = Record<string, string | number | boolean>;

/** What every step has, in long form. Its own fields are typed by its definition in steps/. */
export interface Step {
  type: string;
  why?: string;
  when?: Predicate;
  span?: Span;
  /** What a `repeat` plays. */
  steps?: Step[];
  /** What a `run` plays: the called routine, with its arguments bound. */
  script?: Script;
}

export interface Check {
  predicate: Predicate;
  span?: Span;
}

/** What is played and judged: a routine's body, with its arguments bound. */
export interface Script {
  args: Args;
  uses: string[];
  steps: Step[];
  until: Check[];
  fail: Check[];
  expect: Check[];
  watch: string[];
}

/** `true` swaps input for waits; `tap` presses elsewhere, at fractions of the canvas. */
export type Control = boolean | { tap: { nx: number; ny: number }; holdFrames?: number };

/** One run's worth of a routine file: a file with `cases` gives one of these for each. */
export interface Routine extends Script {
  name: string;
  /** The absolute project root. */
  root: string;
  /** Relative to the root, with forward slashes. Absent for steps that were given inline. */
  file?: string;
  /** Tells this case from the routine's others: `level=2,hard=true`. */
  case?: string;
  /** Tells this run from the routine's others under `--seeds`. */
  ofSeeds?: number;
  description?: string;
  scope?: string;
  tags: string[];
  /** Absent unless it is stated. `false` tells an audit that the routine is meant to pass without its input. */
  control?: Control;
  settings: Settings;
  /** Root-relative path to sha256 of the bytes that were parsed: the routine, those it calls, the settings. */
  sources: Record<string, string>;
}

/** The steps at any depth. Those of a routine that is called twice are there once. */
export function everyStep(steps: Step[]): Step[] {
  // Steps join the set while it is walked.
  const all = new Set(steps);
  for (const step of all) for (const inner of step.script?.steps ?? step.steps ?? []) all.add(inner);
  return [...all];
}

/** Whether a fault that it meets is hunted down to a shorter routine. */
export function hasMonkey({ steps }: Script): boolean {
  return steps.some(({ type }) => type === 'monkey');
}
