import type { PredicateKind } from '../../harness/model/predicates.ts';
import type { EvaluatorFactory } from './evaluator.ts';
import { command, signal } from './happenings.ts';
import { frames, log, newErrors, sound } from './journal.ts';
import { all, any, not } from './logic.ts';
import { nodeAppeared, nodeGone, nodeMoved, nodeProperty } from './nodes.ts';
import { nonFinite } from './non-finite.ts';
import { pixel, screenChanged } from './pixels.ts';
import { axis, expr, gameState, gameStateChanged } from './state.ts';
import { text } from './text.ts';

/** The page's half of every predicate. A kind that is missing here does not compile. */
export const EVALUATORS: { [Kind in PredicateKind]: EvaluatorFactory<Kind> } = {
  expr,
  gameState,
  gameStateChanged,
  axis,
  nodeProperty,
  nodeMoved,
  nodeAppeared,
  nodeGone,
  nonFinite,
  text,
  pixel,
  screenChanged,
  command,
  signal,
  sound,
  log,
  newErrors,
  frames,
  not,
  all,
  any,
};
