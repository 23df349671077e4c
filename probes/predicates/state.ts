import { toPlain } from '../run/plain.ts';
import { type EvaluatorFactory, Misuse } from './evaluator.ts';
import { explain } from './explain.ts';
import { compare, equal, readPath, show } from './values.ts';

export const expr: EvaluatorFactory<'expr'> = ({ js }, world) => ({
  read() {
    const value = world.evaluate(js);
    if (typeof value === 'function') throw new Misuse(`${js} gives a function, which is not a truth. Call it.`);
    if (typeof value === 'object' && value !== null && typeof Reflect.get(value, 'then') === 'function') {
      throw new Misuse(`${js} gives a promise, which is not a truth. Await it in a remember step, and read $vars.`);
    }
    return { holds: Boolean(value), detail: () => explain(js, world) ?? `it is ${show(value)}` };
  },
});

export const gameState: EvaluatorFactory<'gameState'> = (predicate, world) => ({
  read: () => compare(predicate.path, readPath(world.state(), predicate.path, 'the state'), predicate),
});

/** Sums of fractions are not exact: 0.3 - 0.1 has reached 0.2. */
const ROUNDING = 1e-9;

export const gameStateChanged: EvaluatorFactory<'gameStateChanged'> = ({ path, by }, world, memory) => {
  const current = (): unknown => readPath(world.state(), path, 'the state');
  return {
    start() {
      memory.first = toPlain(current());
    },
    read() {
      const now = toPlain(current());
      const { first } = memory;
      if (first === undefined) throw new Error(`${path} could not be read at frame 0, and is ${show(now)}`);
      const detail = (): string => `${path} was ${show(first)} and is ${show(now)}`;
      if (by === undefined) return { holds: !equal(first, now), detail };
      if (typeof first !== 'number' || typeof now !== 'number') throw new Error(`${detail()}; "by" needs two numbers`);
      const change = now - first;
      return { holds: change !== 0 && (by < 0 ? change <= by + ROUNDING : change >= by - ROUNDING), detail };
    },
  };
};

export const axis: EvaluatorFactory<'axis'> = (predicate, world) => ({
  read: () => compare(`the axis ${predicate.name}`, world.scene.axis(predicate.name), predicate),
});
