import type { PredicateDefinitions } from './define.ts';
import { eventPredicates } from './events.ts';
import { logicPredicates } from './logic.ts';
import { nodePredicates } from './nodes.ts';
import { screenPredicates } from './screen.ts';
import { statePredicates } from './state.ts';

/** Every kind of predicate. A kind of model/predicates.ts that is missing here does not compile. */
export const PREDICATES: PredicateDefinitions = {
  ...statePredicates,
  ...nodePredicates,
  ...screenPredicates,
  ...eventPredicates,
  ...logicPredicates,
};
