import type { Args } from '../../harness/model/routine.ts';
import { addressInGame } from '../page/modules.ts';
import { chainsIn } from '../predicates/explain.ts';
import { strict, unwrap } from './strict.ts';

/** A string is matched only to be passed over. The second group is the specifier of an `import('…')`. */
const STRING_OR_IMPORT = /(["'`])(?:\\.|(?!\1).)*\1|(?<![\w$.])import\s*\(\s*("[^"\n]*"|'[^'\n]*'|`[^`]*`)(?=\s*[,)])/g;

type Compiled = (scope: object) => unknown;

/** What the `$` names of an expression stand for. */
export interface Names {
  readonly frame: number;
  readonly vars: object;
  state(): unknown;
  game(): unknown;
  node(name: string): unknown;
  nodes(nameOrType: string): unknown;
}

/** The users' code, compiled in the game's global scope. */
export class Expressions {
  private readonly expressions = new Map<string, Compiled>();
  private readonly scripts = new Map<string, Compiled>();
  /** One object for all code: `with` is fastest when its shape stays the same. */
  private readonly scope: Record<string, unknown>;
  private args: Args = {};

  constructor(names: Names) {
    this.scope = Object.create(null, {
      $state: { get: () => strict(names.state(), '$state') },
      $args: { get: () => strict(this.args, '$args') },
      $vars: { get: () => strict(names.vars, '$vars') },
      $frame: { get: () => names.frame },
      $game: { get: () => names.game() },
      $node: { value: (name: string) => names.node(name) },
      $addressInGame: { value: addressInGame },
      $nodes: { value: (nameOrType: string) => names.nodes(nameOrType) },
    });
  }

  /**
   * Compiles every `js` and `script` field in a message from Node. It must happen as the message arrives: only then
   * does the browser set the page's Content Security Policy aside.
   */
  compileAllIn(message: unknown): void {
    if (typeof message !== 'object' || message === null) return;
    for (const [key, field] of Object.entries(message)) {
      if (typeof field !== 'string') this.compileAllIn(field);
      else if (key === 'js' && !this.expressions.has(field)) this.compileExpression(field);
      else if (key === 'script' && !this.scripts.has(field)) this.scripts.set(field, compileScript(field));
    }
  }

  private compileExpression(js: string): void {
    for (const each of [js, ...chainsIn(js)]) this.expressions.set(each, compile([`return (${each}\n)`]));
  }

  setRef(name: string, value: unknown): void {
    this.scope[name] = value;
  }

  evaluate(js: string, args: Args = this.args): unknown {
    this.args = args;
    return unwrap((this.expressions.get(js) as Compiled)(this.scope));
  }

  /** A script may be statements, and may await. */
  async run(script: string, args: Args): Promise<unknown> {
    this.args = args;
    return unwrap(await (this.scripts.get(script) as Compiled)(this.scope));
  }
}

function compileScript(written: string): Compiled {
  const code = written.replace(STRING_OR_IMPORT, (found, _quote, specifier) =>
    specifier ? `import($addressInGame(${specifier})` : found,
  );
  const bodies = [`return (${code.replace(/;\s*$/, '')}\n)`, `${code}\n`];
  return compile(bodies.map((body) => `return (async () => {${body}})()`));
}

/** The first of the bodies that is valid code. If none is, a function that throws why. */
function compile(bodies: string[]): Compiled {
  let problem: unknown;
  for (const body of bodies) {
    try {
      return new Function('$scope', `with ($scope) {${body}}`) as Compiled;
    } catch (error) {
      problem = error;
    }
  }
  return () => {
    throw problem;
  };
}
