import type { PredicateKind, PredicateOf } from '../model/predicates.ts';
import { shorten } from '../support/words.ts';
import { PREDICATES } from './index.ts';

/** The predicate in one line: `score ≥ 60`. */
export function describePredicate<Kind extends PredicateKind>(predicate: PredicateOf<Kind>): string {
  return shorten(PREDICATES[predicate.kind].label(predicate, describePredicate), 200);
}
