import type { Goal, Stop } from '../../harness/model/probe.ts';
import { messageOf } from '../../harness/model/thrown.ts';
import type { Pilot } from '../players/pilot.ts';
import { readSafely } from '../predicates/logic.ts';
import type { GameView } from './game-view.ts';
import type { Judge } from './judge.ts';

/** How a wait is getting on. */
export interface Pursuit {
  prepare?(): Promise<void>;
  /** A stop once the goal is reached; until then, a function that says what is in the way. */
  check(): Stop | (() => string);
}

const REACHED: Stop = { why: 'reached' };
const NOTHING_TO_SAY = (): string => '';

/** `script` gives the end of the user's code that was last started, once it has one. */
export function pursue(
  goal: Goal,
  judge: Judge,
  view: GameView,
  script: () => Stop | undefined,
  pilot?: Pilot,
): Pursuit {
  switch (goal.kind) {
    case 'frames':
      return { check: () => NOTHING_TO_SAY };
    case 'until':
      return { check: () => (judge.innermost?.isMet ? REACHED : NOTHING_TO_SAY) };
    case 'script':
      return { check: () => script() ?? NOTHING_TO_SAY };
    case 'bot':
      return {
        check() {
          if (goal.orUntil && judge.innermost?.isMet) return REACHED;
          const turn = pilot ? pilot.tick() : { inputs: [], lost: true };
          return turn ? { why: 'reached', turn } : () => pilot?.refusal ?? '';
        },
      };
    case 'holds': {
      const evaluator = judge.trackers.get(goal);
      return {
        prepare: evaluator.prepare,
        check() {
          const { holds, detail } = readSafely(evaluator);
          return holds ? REACHED : detail;
        },
      };
    }
    case 'aim':
      return {
        check() {
          try {
            const found = view.scene.locate(goal.place, goal.need, (js) => view.expressions.evaluate(js, goal.args));
            return 'missing' in found ? () => found.missing : { why: 'reached', aim: found };
          } catch (error) {
            return () => messageOf(error);
          }
        },
      };
  }
}
