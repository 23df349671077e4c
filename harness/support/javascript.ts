// Finds mistakes in users' JavaScript by compiling it. Nothing here runs it.
import { Script } from 'node:vm';
import { messageOf } from './errors.ts';

function syntaxError(source: string): string | undefined {
  try {
    new Script(source);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Why `js` is not exactly one expression. */
export function expressionProblem(js: string, mayAwait = false): string | undefined {
  const arrow = mayAwait ? 'async () =>' : '() =>';
  // Two kinds of bracket, so that `a) + (b` cannot pair up with ours.
  return syntaxError(`${arrow} (${js}\n)`) ?? syntaxError(`${arrow} [${js}\n]`);
}

/** Why `js` is neither an expression nor the body of an async function. */
export function scriptProblem(js: string): string | undefined {
  return expressionProblem(js, true) && syntaxError(`(async () => {${js}\n})`);
}

const QUOTED = /(["'`/])(?:\\.|(?!\1).)*\1/g;
/** One text, regex, list or map, once what is quoted has been emptied. */
const LITERAL = /^(""[a-z]*|\[[^\]]*\]|\{.*\})$/s;
const CHAINED = /(?<![=<>])[<>]=?\s*-?[\w$.]+\s*[<>](?![<>])/;

/** Why a valid expression would not test what it seems to. */
export function conditionProblem(js: string): string | undefined {
  if (syntaxError(`0 ? ${js}\n : 0`)) return 'only what follows its last comma counts: join the parts with &&';
  if (syntaxError(`0 + ${js}`)?.includes('assignment')) return 'it assigns a value: compare with ===';
  const bare = js.replace(QUOTED, '""').trim();
  if (LITERAL.test(bare)) return 'text, a regex, a list or a map is always true: take a predicate out of its quotes';
  if (CHAINED.test(bare)) return 'a < b < c compares c with true or false: write a < b && b < c';
  return undefined;
}
