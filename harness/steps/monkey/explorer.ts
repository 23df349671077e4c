import { createHash } from 'node:crypto';
import type { Facts } from '../../model/monkey.ts';
import { cached } from '../../support/once.ts';
import type { Action } from './actions.ts';
import { Dice } from './dice.ts';
import { States } from './states.ts';

/** How often it moves on a whim, since a state's traits are never all there is to it. */
const WHIM = 0.3;
const REPEAT = 0.25;
/** How many known states it considers going back to. */
const HORIZON = 60;

/** One state of the game, and what has been tried there. */
export interface Spot {
  key: string;
  traits: string[];
  actions: Action[];
  /** Where each action led when it was last tried. */
  exits: Map<string, Spot>;
}

interface Record {
  tries: number;
  effects: number;
}

/** Chooses moves. It maps the game as it goes, and heads for whatever it has not tried yet. */
export class Explorer {
  readonly dice: Dice;
  readonly states = new States();
  moves = 0;
  /** Whether anything has been seen to change, in any round. */
  sawChange = false;
  private readonly spots = new Map<string, Spot>();
  private readonly records = new Map<string, Record>();
  /** For each trait, the actions that have been tried while the game had it. */
  private readonly tried = new Map<string, Set<string>>();
  private readonly banned = new Set<string>();
  private last: string | undefined;

  constructor(readonly seed: number) {
    this.dice = new Dice(seed);
  }

  get stateCount(): number {
    return this.spots.size;
  }

  spotOf(facts: Facts, actions: Action[]): Spot {
    const traits = this.states.traitsOf(facts);
    const key = createHash('sha1').update(traits.join('\n')).digest('base64');
    const spot = cached(this.spots, key, () => ({ key, traits, actions, exits: new Map() }));
    spot.actions = actions.filter(({ name }) => !this.banned.has(name));
    return spot;
  }

  choose(here: Spot): Action {
    const { dice } = this;
    const planned = dice.chance(WHIM) ? undefined : this.plan(here);
    const again = here.actions.find(({ name }) => name === this.last && this.records.get(name)?.effects);
    if (planned) return planned;
    return again && dice.chance(REPEAT) ? again : dice.weighted(here.actions, (action) => this.worth(action));
  }

  /** `to` is `from` when the action turned out to be impossible. */
  learn(from: Spot, { name }: Action, to: Spot, mattered: boolean): void {
    const record = cached(this.records, name, () => ({ tries: 0, effects: 0 }));
    record.tries++;
    if (mattered) record.effects++;
    from.exits.set(name, to);
    for (const trait of from.traits) cached(this.tried, trait, () => new Set()).add(name);
    this.last = name;
  }

  ban({ name }: Action): void {
    this.banned.add(name);
  }

  private worth({ name, promise }: Action): number {
    const { tries = 0, effects = 0 } = this.records.get(name) ?? {};
    return effects > 0 ? Math.min(promise, 1) + (4 * effects) / (tries + 1) : promise / (1 + tries / 10);
  }

  /** Most for an action that is new to one of a state's traits, less for one that is only new to their combination. */
  private novelty(spot: Spot, action: Action): number {
    const { name } = action;
    if (spot.exits.has(name)) return 0;
    if (spot.traits.some((trait) => !this.tried.get(trait)?.has(name))) return this.worth(action);
    return this.records.get(name)?.effects ? this.worth(action) / 8 : 0;
  }

  /** The first action on the way to the most promising novelty, here or in a state that it knows how to reach. */
  private plan(here: Spot): Action | undefined {
    const ways = new Map<Spot, { first?: Action; distance: number }>([[here, { distance: 0 }]]);
    let best: { first?: Action; appeal: number } = { appeal: 0 };
    for (const [spot, { first, distance }] of ways) {
      const appeal = Math.max(...spot.actions.map((action) => this.novelty(spot, action))) / (1 + distance);
      if (appeal > best.appeal) best = { first, appeal };
      for (const action of spot.actions) {
        const next = spot.exits.get(action.name);
        if (!next || ways.has(next) || ways.size >= HORIZON) continue;
        ways.set(next, { first: first ?? action, distance: distance + 1 });
      }
    }
    if (best.appeal === 0) return undefined;
    return best.first ?? this.dice.weighted(here.actions, (action) => this.novelty(here, action) ** 2);
  }
}
