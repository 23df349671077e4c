import type { Predicate } from '../../model/predicates.ts';
import type { BoundPredicate, Plan } from '../../model/probe.ts';
import type { Args, Script, Step } from '../../model/routine.ts';
import { everyStep } from '../../model/routine.ts';
import { findStep } from '../../steps/index.ts';

/** A script and all that it calls, each once. */
function scriptsOf(script: Script): Script[] {
  return [...new Set([script, ...everyStep(script.steps).flatMap((step) => step.script ?? [])])];
}

/** Without the steps of the routines that they call, which have other arguments. */
function ownSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => [step, ...ownSteps(step.steps ?? [])]);
}

function predicatesOf({ steps, until, fail, expect }: Script): Predicate[] {
  return [
    ...[...until, ...fail, ...expect].map((check) => check.predicate),
    ...ownSteps(steps).flatMap((step) => [
      ...(step.when ? [step.when] : []),
      ...(findStep(step.type)?.predicates?.(step) ?? []),
    ]),
  ];
}

/** The simple predicates within one, but for those under a `not` unless `negatedToo`. */
function leavesOf(predicate: Predicate, negatedToo: boolean): Predicate[] {
  if (predicate.kind === 'not') return negatedToo ? leavesOf(predicate.of, true) : [];
  if (predicate.kind === 'all' || predicate.kind === 'any')
    return predicate.of.flatMap((part) => leavesOf(part, negatedToo));
  return [predicate];
}

export function bind(predicate: Predicate, args: Args): BoundPredicate {
  return { predicate, args };
}

/** What the probe has to watch from frame 0 for this script. */
export function planOf(script: Script): Plan {
  const scripts = scriptsOf(script);
  const all = scripts.flatMap((each) => predicatesOf(each).map((predicate) => bind(predicate, each.args)));
  const awaited = scripts.flatMap(({ until, expect }) => [...until, ...expect]);
  return {
    predicates: [...new Map(all.map((bound) => [JSON.stringify(bound), bound])).values()],
    watch: script.watch.map((js) => ({ js })),
    args: script.args,
    excuseErrors: awaited.some(({ predicate }) => leavesOf(predicate, false).some(({ kind }) => kind === 'newErrors')),
  };
}

export function readsState({ predicates }: Plan): boolean {
  const leaves = predicates.flatMap(({ predicate }) => leavesOf(predicate, true));
  return leaves.some(
    (leaf) => leaf.kind.startsWith('gameState') || (leaf.kind === 'expr' && leaf.js.includes('$state')),
  );
}

/** The last frame of a wait: its budget, or the frame that a `frames` predicate asks for if that is later. */
export function lastFrameOf(predicates: Predicate[], now: number, budget: number): number {
  const asked = predicates
    .flatMap((predicate) => leavesOf(predicate, false))
    .map((leaf) => (leaf.kind === 'frames' ? leaf.n : 0));
  return Math.max(now + budget, ...asked);
}
