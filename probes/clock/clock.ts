/** Reads of the clock that one callback gets for free. Past them it is a loop that waits, and each read nudges time. */
const FREE_READS = 1000;
const NUDGE_MS = 1 / 1024;

/** Browsers clamp timers that are nested deeper than this. */
const FREE_NESTING = 5;
const CLAMP_MS = 4;

/**
 * A frame's length, rounded up to a binary fraction (by under 30 ps). Sums and differences of frame times are then
 * exact, so a game with a fixed time step makes one step on every frame, never none or two.
 */
export function frameLength(fps: number): number {
  return Math.ceil((1000 / fps) * 2 ** 25) / 2 ** 25;
}

export interface Timer {
  due: number;
  nesting: number;
  run(): void;
}

/** Game time in one realm, and the timers that wait on it. It moves only when it is moved. */
export class Clock {
  /** Milliseconds since the run's first document began. */
  time: number;
  /** Set in a worker that cannot be stepped, whose clock then follows the wall. */
  realTime: (() => number) | undefined;
  private reads = 0;
  private nesting = 0;
  /** By due time, and by creation among equals. */
  private readonly timers: Timer[] = [];

  constructor(readonly origin: number) {
    this.time = origin;
  }

  /** The time, as the game reads it. */
  read(): number {
    if (this.realTime) this.moveTo(this.realTime());
    if (++this.reads > FREE_READS) this.time += NUDGE_MS;
    return this.time;
  }

  /** `performance.now()` without the nudge. */
  get sinceOrigin(): number {
    return this.time - this.origin;
  }

  get nextDue(): number {
    return this.timers[0]?.due ?? Number.POSITIVE_INFINITY;
  }

  /** Called ahead of each callback. Time never goes back. */
  moveTo(time: number, nesting = 0): void {
    if (time > this.time) this.time = time;
    this.nesting = nesting;
    this.reads = 0;
  }

  /** Runs the harness's own look at the game, which must not move time. */
  aside<T>(look: () => T): T {
    const { time, reads } = this;
    try {
      return look();
    } finally {
      this.time = time;
      this.reads = reads;
    }
  }

  after(delay: number, run: () => void): Timer {
    const wait = Math.max(delay, this.nesting > FREE_NESTING ? CLAMP_MS : 0);
    const timer = { due: this.time + wait, nesting: this.nesting + 1, run };
    this.timers.splice(this.indexAfter(timer.due), 0, timer);
    return timer;
  }

  cancel(timer: Timer | undefined): void {
    const index = timer ? this.timers.lastIndexOf(timer, this.indexAfter(timer.due)) : -1;
    if (index >= 0) this.timers.splice(index, 1);
  }

  /** Takes the first timer that is due by `time`, and moves the clock to it. */
  takeDue(time: number): Timer | undefined {
    const timer = this.nextDue <= time ? this.timers.shift() : undefined;
    if (timer) this.moveTo(timer.due, timer.nesting);
    return timer;
  }

  private indexAfter(due: number): number {
    let low = 0;
    let high = this.timers.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.timers[middle] as Timer).due <= due) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
