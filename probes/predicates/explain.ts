import type { World } from './evaluator.ts';
import { show } from './values.ts';

const MOST = 6;
const STRINGS = /(["'`])(?:\\.|(?!\1).)*\1/g;
/** A chain of names and indexes, or one that starts with `$node(…)`. The last name is left out when it is called. */
const CHAIN =
  /(?<![\w$.\]])(?:\$nodes?\((["'])[^"']*\1\)|[A-Za-z_$][\w$]*)(?:\??\.[A-Za-z_$][\w$]*|\[\d+\])*(?![\w$(])/g;
const CONSTANTS = /^(true|false|null|undefined|NaN|Infinity|typeof|in|instanceof|new|window|document|Math|JSON)$/;

/** The parts of an expression that can be read again without any effect: `S.x` and `goal` in `S.x > goal`. */
export function chainsIn(js: string): string[] {
  const strings = [...js.matchAll(STRINGS)];
  const inString = (at: number): boolean =>
    strings.some(({ index, 0: text }) => at > index && at < index + text.length);
  const chains = [...js.matchAll(CHAIN)].filter(({ index }) => !inString(index)).map(([chain]) => chain);
  return [...new Set(chains)].filter((chain) => !CONSTANTS.test(chain)).slice(0, MOST);
}

/** The values that an expression read, which say more than its own `false`. */
export function explain(js: string, world: World): string | undefined {
  const readings = chainsIn(js).flatMap((chain) => {
    try {
      const value = world.evaluate(chain);
      return typeof value === 'function' ? [] : [`${chain} is ${show(value)}`];
    } catch {
      // Such as the parameter of an arrow function.
      return [];
    }
  });
  return readings.length > 0 ? readings.join(', ') : undefined;
}
