import type { RunLabel, Shard } from '../../model/results.ts';
import type { Selection } from '../../routine/index.ts';
import { HarnessError } from '../../support/errors.ts';
import { sha256 } from '../../support/files.ts';

/** What makes a run the same one in another command, or on another machine. */
export function runKey({ file, name, case: label, ofSeeds }: Omit<RunLabel, 'args'>): string {
  return JSON.stringify([file, name, label, ofSeeds]);
}

/** Deals the runs out like cards, in an order that every machine agrees on, and keeps the hand of shard `i/n`. */
export function takeShard({ routines, invalid }: Selection, wanted: string): Selection & { shard: Shard } {
  const [index = 0, total = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(wanted)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total) {
    throw new HarnessError('usage', `A shard is i/n with i from 1 to n, such as 2/4, not "${wanted}".`);
  }
  const keys = [...routines, ...invalid].map(runKey).sort();
  const hand = new Set(keys.filter((_, place) => place % total === index - 1));
  return {
    routines: routines.filter((routine) => hand.has(runKey(routine))),
    invalid: invalid.filter((routine) => hand.has(runKey(routine))),
    shard: { index, total, selection: sha256(keys.join('\n')).slice(0, 16) },
  };
}
