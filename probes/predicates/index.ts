import type { PredicateKind } from '../../harness/model/predicates.ts';
import type { EvaluatorFactory } from './evaluator.ts';
import { frames, log, newErrors, sound } from './journal.ts';
import { all, any, not } from './logic.ts';
import { nodeEvaluators } from './nodes.ts';
import { nonFinite } from './non-finite.ts';
import { pixel, screenChanged } from './pixels.ts';
import { expr, gameState, gameStateChanged } from './state.ts';

/** The page's half of every predicate. A kind that is missing here does not compile. */
export const EVALUATORS: { [Kind in PredicateKind]: EvaluatorFactory<Kind> } = {
  ...nodeEvaluators,
  nonFinite,
  expr,
  gameState,
  gameStateChanged,
  pixel,
  screenChanged,
  sound,
  log,
  newErrors,
  frames,
  not,
  all,
  any,
};
