import type { Json } from '../../harness/model/json.ts';
import { LIMITS } from '../../harness/model/limits.ts';
import type { Scene } from '../engines/scene.ts';
import { Misuse } from '../predicates/evaluator.ts';
import { Expressions } from './expressions.ts';
import { TooLarge, toPlain } from './plain.ts';

/** The game as predicates and expressions see it on one frame. */
export class GameView {
  readonly expressions: Expressions;
  vars: Record<string, unknown> = {};
  /** The `state` setting, which takes the place of the game's hook. */
  stateJs: string | undefined;
  private cached: [state: unknown] | undefined;

  constructor(
    readonly scene: Scene,
    private readonly counter: { readonly frame: number },
  ) {
    const view = this;
    this.expressions = new Expressions({
      get frame() {
        return counter.frame;
      },
      get vars() {
        return view.vars;
      },
      state: () => this.state(),
      game: () => scene.game(),
      node: (name) => scene.node(name),
      nodes: (nameOrType) => scene.nodes(nameOrType),
    });
  }

  get frame(): number {
    return this.counter.frame;
  }

  /** Forgets what was read: the game may have changed since. */
  refresh(): void {
    this.cached = undefined;
    this.scene.refresh();
  }

  /** The game's snapshot, or undefined when it offers none. Throws what the game's hook throws. */
  stateIfAny(): unknown {
    this.cached ??= [this.stateJs === undefined ? this.scene.state() : this.expressions.evaluate(this.stateJs)];
    return this.cached[0];
  }

  state(): unknown {
    const state = this.stateIfAny();
    if (state instanceof Promise) throw new Misuse('The state is a promise. It has to be readable at once.');
    if (state !== undefined) return state;
    if (this.stateJs !== undefined) throw new Error(`the state (${this.stateJs}) is undefined`);
    throw new Error('the game offers no state: set `state`, or give it a __GAME_DEBUG__.snapshot()');
  }

  /** A copy of the state for the report, or null when it cannot be read. */
  snapshot(): Json {
    try {
      return this.copy(this.stateIfAny());
    } catch (error) {
      if (error instanceof TooLarge) throw error;
      return null;
    }
  }

  copy(value: unknown): Json {
    return toPlain(value, { maxChars: LIMITS.snapshotBytes });
  }
}
