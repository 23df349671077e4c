import type { Routine } from '../../model/routine.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';

const MOST_SEEDS = 10_000;

/** Numbers, or text such as `1..100` or `3,7,20..25`. */
export type Seeds = string | number[];

export function readSeeds(seeds: Seeds): number[] {
  const text = String(seeds);
  const found = new Set<number>();
  for (const part of text.split(',')) {
    const [, first, last = first] = /^\s*(-?\d{1,15})(?:\.\.(-?\d{1,15}))?\s*$/.exec(part) ?? [];
    if (!(Number(first) <= Number(last))) {
      throw new HarnessError(
        'usage',
        `Seeds are whole numbers and rising ranges, such as 1..100 or 3,7, not "${part}".`,
      );
    }
    for (let seed = Number(first); seed <= Number(last); seed++) {
      if (found.add(seed).size > MOST_SEEDS)
        throw new HarnessError('limit', `The limit is ${counted(MOST_SEEDS, 'seed')}.`);
    }
  }
  return [...found];
}

/** One run of each routine for each seed. */
export function onEverySeed(routines: Routine[], seeds: Seeds): Routine[] {
  const all = readSeeds(seeds);
  return routines.flatMap((routine) =>
    all.map((seed) => ({ ...routine, ofSeeds: seed, settings: { ...routine.settings, seed } })),
  );
}
