import { lenientMatcher } from '../../harness/model/pattern.ts';
import type { EvaluatorFactory } from './evaluator.ts';
import { show } from './values.ts';

export const frames: EvaluatorFactory<'frames'> = ({ n }, world) => ({
  read: () => ({
    holds: world.frame >= n,
    detail: () => (world.frame >= n ? 'it was reached' : `it is frame ${world.frame}`),
  }),
});

export const newErrors: EvaluatorFactory<'newErrors'> = ({ min }, world) => ({
  read: () => ({ holds: world.newErrors >= min, detail: () => `the count of errors is ${world.newErrors}` }),
});

/** Remembers the first text that matches, and the last one that did not, which tells why a wait ran out. */
function listener(what: string, pattern: string | undefined, memory: { matched?: unknown; last?: unknown }) {
  const matches = lenientMatcher(pattern ?? '');
  const detail = (): string => {
    if (memory.matched !== undefined) return `there was the ${what} ${show(memory.matched)}`;
    return memory.last === undefined ? `there was no ${what}` : `no ${what} matched; the last was ${show(memory.last)}`;
  };
  return {
    heard(text: string): void {
      if (memory.matched === undefined) memory[matches(text) ? 'matched' : 'last'] = text;
    },
    read: () => ({ holds: memory.matched !== undefined, detail }),
  };
}

export const log: EvaluatorFactory<'log'> = ({ match }, _, memory) => {
  const { heard, read } = listener('console line', match, memory);
  return { read, hearLog: heard };
};

export const sound: EvaluatorFactory<'sound'> = ({ match }, _, memory) => {
  const { heard, read } = listener('sound', match, memory);
  return { read, hear: (event) => (event.kind === 'sound' ? heard(event.name) : undefined) };
};
