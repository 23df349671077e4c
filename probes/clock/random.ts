import { wrap } from '../patch.ts';

/**
 * Chris Doty-Humphrey's sfc32, seeded from text. Stored routines and baselines depend on these exact numbers, so it is
 * spelt out here, where no upgrade of a library can change it.
 */
function generator(seed: string): () => number {
  const state = new Uint32Array([0x9e3779b9, 0x243f6a88, 0xb7e15162, 1]);
  const next = (): number => {
    const a = state[0] as number;
    const b = state[1] as number;
    const c = state[2] as number;
    const count = state[3] as number;
    const result = (a + b + count) >>> 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    state[3] = count + 1;
    return result;
  };
  for (let i = 0; i < seed.length; i++) {
    state[0] = (state[0] as number) ^ seed.charCodeAt(i);
    next();
  }
  for (let i = 0; i < 16; i++) next();
  return next;
}

/** The random numbers of one realm. `stream` tells it from the game's other realms and documents. */
export class Randomness {
  private next: () => number;
  private readonly spare = generator('aside');

  constructor(
    seed: number,
    private readonly stream: string,
  ) {
    this.next = generator(`${seed}/${stream}`);
  }

  reseed(seed: number): void {
    this.next = generator(`${seed}/${this.stream}`);
  }

  /** Runs the harness's own look at the game, which must not use up the game's numbers. */
  aside<T>(look: () => T): T {
    const { next } = this;
    this.next = this.spare;
    try {
      return look();
    } finally {
      this.next = next;
    }
  }

  pin(): void {
    // 53 bits, as the real one has.
    Math.random = { random: (): number => ((this.next() >>> 5) * 2 ** 26 + (this.next() >>> 6)) / 2 ** 53 }.random;

    // The real call comes first, to refuse what it would refuse.
    wrap(Crypto.prototype, 'getRandomValues', (real) => {
      const array = real();
      this.fill(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
      return array;
    });
    wrap(Crypto.prototype, 'randomUUID', () => this.uuid());
  }

  private fill(bytes: Uint8Array): void {
    for (let i = 0; i < bytes.length; i++) bytes[i] = this.next();
  }

  private uuid(): ReturnType<Crypto['randomUUID']> {
    const digit = (kind: string): string => (kind === 'x' ? this.next() % 16 : 8 + (this.next() % 4)).toString(16);
    return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit) as ReturnType<Crypto['randomUUID']>;
  }
}
