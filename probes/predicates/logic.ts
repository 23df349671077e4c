import type { Predicate } from '../../harness/model/predicates.ts';
import { messageOf } from '../../harness/model/thrown.ts';
import { type Evaluator, type EvaluatorFactory, type LazyReading, Misuse, type World } from './evaluator.ts';

/** Reads a predicate. What it throws makes it unreadable. */
export function readSafely(evaluator: Evaluator): LazyReading {
  try {
    return evaluator.read();
  } catch (error) {
    if (error instanceof Misuse) throw error;
    return { holds: null, detail: () => `unreadable: ${messageOf(error)}${hintFor(error)}` };
  }
}

function hintFor(error: unknown): string {
  return / is not defined$/.test(messageOf(error)) ? ' (if it is inside a module, name it in `refs`)' : '';
}

function combine(of: Predicate[], world: World, verdict: (holds: (boolean | null)[]) => boolean | null): Evaluator {
  const parts = of.map((predicate) => world.evaluatorOf(predicate));
  const preparing = parts.filter((part) => part.prepare);
  const prepare = async (): Promise<void> => {
    for (const part of preparing) await part.prepare?.();
  };
  return {
    prepare: preparing.length > 0 ? prepare : undefined,
    read() {
      const readings = parts.map(readSafely);
      return {
        holds: verdict(readings.map((reading) => reading.holds)),
        detail: () => readings.map((reading) => reading.detail()).join('; '),
      };
    },
  };
}

export const not: EvaluatorFactory<'not'> = ({ of }, world) =>
  combine([of], world, ([holds]) => (holds === null ? null : !holds));

// One unreadable part makes the whole unreadable, even beside a false one: a slip must not hide behind `not`.
export const all: EvaluatorFactory<'all'> = ({ of }, world) =>
  combine(of, world, (holds) => (holds.includes(null) ? null : !holds.includes(false)));

export const any: EvaluatorFactory<'any'> = ({ of }, world) =>
  combine(of, world, (holds) => holds.includes(true) || (holds.includes(null) ? null : false));
