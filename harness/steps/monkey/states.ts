import type { Facts } from '../../model/monkey.ts';
import { cached } from '../../support/once.ts';

/** A fact with more values than this is a name or a random number, and would make every state new. */
const MOST_VALUES = 16;
const MOST_FACTS = 5000;
const LAST_EXACT = 5;

export function changedFacts(before: Facts, after: Facts): string[] {
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
}

/** Small counts are told apart, and large ones only by their size. */
function roughly(value: Facts[string]): Facts[string] {
  if (typeof value !== 'number' || Math.abs(value) <= LAST_EXACT) return value;
  return `${value < 0 ? '-' : ''}4^${Math.floor(Math.log2(Math.abs(value)) / 2)}`;
}

/** Learns which facts tell a game's states apart, and which change whatever the player does. */
export class States {
  private readonly values = new Map<string, Set<Facts[string]>>();
  private readonly continuous = new Set<string>();
  private readonly changes = new Map<string, number>();
  private moves = 0;

  /** The traits of a state, such as `state.phase=shop`. Two states with the same traits are one. */
  traitsOf(facts: Facts): string[] {
    return Object.entries(facts).flatMap(([name, value]) => {
      if (name.startsWith('place ') || name.startsWith('digest ')) return [];
      if (this.values.size >= MOST_FACTS && !this.values.has(name)) return [];
      if (typeof value === 'number' && !Number.isInteger(value)) this.continuous.add(name);
      const values = cached(this.values, name, () => new Set());
      if (this.continuous.has(name) || values.size > MOST_VALUES) return [];
      values.add(roughly(value));
      return [`${name}=${roughly(value)}`];
    });
  }

  /** Whether a move changed something that most moves leave alone. */
  mattered(before: Facts, after: Facts): boolean {
    this.moves++;
    const counts = changedFacts(before, after).map((name) => {
      const count = (this.changes.get(name) ?? 0) + 1;
      if (count > 1 || this.changes.size < MOST_FACTS) this.changes.set(name, count);
      return count;
    });
    return counts.some((count) => count <= 2 + this.moves * 0.6);
  }
}
