import type { Outcome } from '../../model/results.ts';

/** Thrown to end a run that the game has failed. What could not be judged throws a HarnessError instead. */
export class RunFailed extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.detail);
  }
}

/** Thrown when the game's errors end the run. The journal has them. */
export class GameErred extends Error {}
