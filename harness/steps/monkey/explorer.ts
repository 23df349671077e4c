import type { Size } from '../../model/geometry.ts';
import type { Facts } from '../../model/monkey.ts';
import { sha256 } from '../../support/files.ts';
import { cached } from '../../support/once.ts';
import type { Action } from './actions.ts';
import { Dice } from './dice.ts';
import { States } from './states.ts';

/** How often it leaves its plan for a spree: what it sees of a state is never all there is to it. */
const SPREE_CHANCE = 0.06;
const SPREE_MOVES = 8;
const TURN_MOVES = 60;
/** How many known states it considers going back to. */
const HORIZON = 40;

/** One state of the game, and what has been tried there. */
export interface Situation {
  key: string;
  modes: string[];
  actions: Action[];
  /** Where each action led when it was last tried. */
  exits: Map<string, Situation>;
}

/** Chooses moves. It maps the game as it goes, and heads for whatever it has not tried yet. */
export class Explorer {
  readonly dice: Dice;
  readonly states = new States();
  /** The endings that nothing was found to lead out of. */
  readonly deadEnds = new Set<string>();
  moves = 0;
  /** Whether anything has been seen to change, in any round. */
  sawChange = false;
  private readonly situations = new Map<string, Situation>();
  /** For each mode, the actions that have been tried in it, and whether each ever had an effect. */
  private readonly tried = new Map<string, Map<string, { tries: number; worked: boolean }>>();
  /** Actions that ended a round. */
  private readonly shunned = new Set<string>();
  private spree = { names: new Set<string>(), movesLeft: 0 };

  constructor(readonly seed: number) {
    this.dice = new Dice(seed);
  }

  get stateCount(): number {
    return this.situations.size;
  }

  situationOf(facts: Facts, { width }: Size, actions: Action[]): Situation {
    const { modes, counts } = this.states.traitsOf(facts);
    const key = sha256([...modes, ...counts, width].join('\n'));
    const situation = cached(this.situations, key, () => ({ key, modes, actions, exits: new Map() }));
    situation.actions = actions;
    return situation;
  }

  choose(here: Situation): Action {
    const { dice, spree } = this;
    const pool = spree.movesLeft-- > 0 ? here.actions.filter(({ name }) => spree.names.has(name)) : [];
    if (pool.length > 0) return dice.weighted(pool, ({ name }) => (this.shunned.has(name) ? 0.02 : 1));
    const planned = dice.chance(SPREE_CHANCE) ? undefined : this.plan(here);
    return planned ?? this.beginSpree(here);
  }

  /** `to` is `from` when the action turned out to be impossible. */
  learn(from: Situation, { name }: Action, to: Situation, mattered: boolean): void {
    from.exits.set(name, to);
    for (const mode of from.modes) {
      const records = cached(this.tried, mode, () => new Map());
      const record = cached(records, name, () => ({ tries: 0, worked: false }));
      record.tries++;
      record.worked ||= mattered;
    }
  }

  shun({ name }: Action): void {
    this.shunned.add(name);
  }

  /** A few actions over and over, in any order, which is how a sequence that leaves no trace is stumbled on. */
  private beginSpree(here: Situation): Action {
    const { dice } = this;
    const draw = (): Action => dice.weighted(here.actions, (action) => this.worth(here, action));
    const first = draw();
    const names = new Set([first, draw(), draw()].map(({ name }) => name));
    this.spree = { names, movesLeft: dice.between(1, SPREE_MOVES) };
    return first;
  }

  private works({ modes }: Situation, { name }: Action): boolean {
    return modes.every((mode) => this.tried.get(mode)?.get(name)?.worked !== false);
  }

  private worth(situation: Situation, action: Action): number {
    if (this.shunned.has(action.name)) return 0.02;
    return this.works(situation, action) ? 2 + action.promise : action.promise ** 2;
  }

  /** It takes turns at two aims: what works, in every state; and everything, in every mode. */
  private novelty(situation: Situation, action: Action): number {
    const { name, promise } = action;
    if (this.shunned.has(name)) return 0;
    const isGoingDeep = Math.floor(this.moves / TURN_MOVES) % 2 === 0;
    if (isGoingDeep && !situation.exits.has(name) && this.works(situation, action)) return 4 + promise;
    const tries = Math.min(...situation.modes.map((mode) => this.tried.get(mode)?.get(name)?.tries ?? 0));
    return (0.5 + promise) / (1 + tries) ** 3;
  }

  /** The first action on the way to the most promising novelty, here or in a state that it knows how to reach. */
  private plan(here: Situation): Action | undefined {
    const ways = new Map<Situation, { first?: Action; distance: number }>([[here, { distance: 0 }]]);
    let best: { first?: Action; appeal: number } = { appeal: 0 };
    for (const [situation, { first, distance }] of ways) {
      const appeal = Math.max(...situation.actions.map((action) => this.novelty(situation, action))) / (1 + distance);
      if (appeal > best.appeal) best = { first, appeal };
      for (const action of situation.actions) {
        const next = situation.exits.get(action.name);
        if (!next || ways.has(next) || ways.size >= HORIZON || this.shunned.has(action.name)) continue;
        ways.set(next, { first: first ?? action, distance: distance + 1 });
      }
    }
    if (best.appeal === 0) return undefined;
    return best.first ?? this.dice.weighted(here.actions, (action) => this.novelty(here, action) ** 3);
  }
}
