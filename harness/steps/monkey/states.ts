import type { Facts } from '../../model/monkey.ts';
import { cached } from '../../support/once.ts';

/** A fact with more values than this is a place, a score or a name, and would make every state new. */
const MOST_VALUES = 12;
const MOST_FACTS = 5000;
/** A fact that changes in more than this share of the waits changes by itself. */
const DRIFTING = 0.25;

export function changedFacts(before: Facts, after: Facts): string[] {
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
}

/** What tells one state from another. */
export interface Traits {
  /** What decides which input does anything, such as `state.phase=shop`. */
  modes: string[];
  /** Small numbers, such as `state.gold=2`. */
  counts: string[];
}

/** Learns which facts tell a game's states apart, and which change whatever the player does. */
export class States {
  private readonly values = new Map<string, Set<Facts[string]>>();
  private readonly drifts = new Map<string, number>();
  private waits = 0;

  traitsOf(facts: Facts): Traits {
    const traits: Traits = { modes: [], counts: [] };
    for (const [name, value] of Object.entries(facts)) {
      if (!this.isTelling(name, value)) continue;
      const isSwitch = typeof value !== 'number' || name.startsWith('nodes ');
      if (isSwitch) traits.modes.push(typeof value === 'number' ? name : `${name}=${value}`);
      else traits.counts.push(`${name}=${value}`);
    }
    return traits;
  }

  /** Notes what changed while the monkey did nothing. */
  waited(before: Facts, after: Facts): void {
    this.waits++;
    for (const name of changedFacts(before, after)) {
      if (this.drifts.has(name) || this.drifts.size < MOST_FACTS)
        this.drifts.set(name, (this.drifts.get(name) ?? 0) + 1);
    }
  }

  /** Whether something changed that does not change by itself. */
  mattered(before: Facts, after: Facts): boolean {
    return changedFacts(before, after).some((name) => !this.isDrifting(name, after[name]));
  }

  private isDrifting(name: string, value: Facts[string] | undefined): boolean {
    const drifts = this.drifts.get(name) ?? 0;
    // One change of phase, as when a title screen times out, is not a habit.
    return drifts > this.waits * DRIFTING && (drifts > 2 || typeof value === 'number');
  }

  private isTelling(name: string, value: Facts[string]): boolean {
    if (name.startsWith('place ') || name.startsWith('digest ') || this.isDrifting(name, value)) return false;
    if (this.values.size >= MOST_FACTS && !this.values.has(name)) return false;
    const values = cached(this.values, name, () => new Set());
    if (values.size <= MOST_VALUES) values.add(value);
    return values.size <= MOST_VALUES && (typeof value !== 'number' || Number.isInteger(value));
  }
}
