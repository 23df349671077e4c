// Which held draws can still be seen. A surface points to its latest paint, and a paint to those that it read or
// drew over. A paint that nothing points to any more can never reach a picture or a query, so it is dropped.
import type { DrawStats } from '../../harness/model/results.ts';

const MAX_INPUTS = 32;

/** Consecutive draws onto the same surfaces, which are needed together or not at all. */
export class Paint {
  private holders = 0;
  private unplayed = 0;
  private inputs: Paint[] = [];
  /** How many of the game's draws are waiting in it, and the stats that count them if it is dropped. */
  private tally: { draws: number; stats: DrawStats } | undefined;

  get needed(): boolean {
    return this.holders > 0;
  }

  /** The paint for a draw that leaves some of `surfaces` as they were. */
  static over(surfaces: Surface[]): Paint {
    const open = surfaces[0]?.latest;
    // No other holder means that nothing has read it yet, so it can grow.
    const mayGrow = open?.holders === surfaces.length && open.inputs.length < MAX_INPUTS;
    if (mayGrow && surfaces.every((surface) => surface.latest === open)) return open;
    return Paint.replacing([], surfaces);
  }

  /** The paint for a draw that rewrites every pixel of `whole`, from `read`, and some pixels of `partly`. */
  static replacing(whole: Surface[], partly: Surface[] = [], read: Surface[] = []): Paint {
    const paint = new Paint();
    for (const surface of [...partly, ...read]) paint.reads(surface);
    for (const surface of [...whole, ...partly]) {
      paint.holders++;
      surface.discard();
      surface.latest = paint;
    }
    return paint;
  }

  reads({ latest }: Surface): void {
    if (!latest || latest === this || latest.unplayed === 0 || this.inputs.includes(latest)) return;
    latest.holders++;
    this.inputs.push(latest);
  }

  /** For a draw whose effects go further than its surfaces. */
  keep(): this {
    this.holders++;
    return this;
  }

  /** `stats` is given for a draw that they count. */
  queued(stats?: DrawStats): void {
    this.unplayed++;
    if (!stats) return;
    this.tally ??= { draws: 0, stats };
    this.tally.draws++;
  }

  played(isCounted: boolean): void {
    if (isCounted && this.tally) this.tally.draws--;
    if (--this.unplayed > 0) return;
    for (const input of this.inputs.splice(0)) input.release();
  }

  release(): void {
    const released: Paint[] = [this];
    for (let paint = released.pop(); paint; paint = released.pop()) {
      if (--paint.holders > 0) continue;
      if (paint.tally) paint.tally.stats.skipped += paint.tally.draws;
      for (const input of paint.inputs.splice(0)) released.push(input);
    }
  }
}

/** Pixels that can be painted: a canvas, a depth buffer, one face of a texture. */
export class Surface {
  latest: Paint | undefined;

  /** A new surface for a side effect of `paint`. */
  static leftBy(paint: Paint): Surface {
    const surface = new Surface();
    surface.latest = paint.keep();
    return surface;
  }

  /** Says that the present pixels will never be read again. */
  discard(): void {
    this.latest?.release();
    this.latest = undefined;
  }
}
