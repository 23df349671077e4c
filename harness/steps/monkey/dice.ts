import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** The monkey's own random numbers. The game's are left alone. */
export class Dice {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // The first numbers of small seeds are much alike.
    this.generator.jump();
  }

  chance(probability: number): boolean {
    return uniformFloat64(this.generator) < probability;
  }

  /** A whole number, `low` and `high` included. */
  between(low: number, high: number): number {
    return Math.floor(low + uniformFloat64(this.generator) * (high + 1 - low));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T {
    const weights = items.map(weightOf);
    let left = uniformFloat64(this.generator) * weights.reduce((sum, weight) => sum + weight, 0);
    for (const [index, weight] of weights.entries()) {
      left -= weight;
      if (left < 0) return items[index] as T;
    }
    return items.at(-1) as T;
  }
}
