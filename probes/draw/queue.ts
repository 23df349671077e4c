import type { Call } from './call.ts';
import type { Studio } from './studio.ts';
import type { Paint } from './surface.ts';

/** A draw that nothing has replaced after this many frames is probably there to stay. */
const MAX_AGE = 30;
/** Once that has happened, waiting as long again only feeds the garbage collector, until a draw is dropped. */
const SHORT_AGE = 2;
const MAX_BYTES = 64 * 2 ** 20;
const BYTES_PER_CALL = 200;

/** A call that changes pixels, and is run only if they can still be seen when its turn comes. */
export class Draw {
  /** Whether the stats count it: the game's draws and clears, not uploads or the probe's own calls. */
  counted = true;
  /** The queue of the canvas that it reads. It waits in that one too, so the canvas cannot move on without it. */
  source: { queue: Queue; argument: number } | undefined;
  /** Runs in its place when it is dropped. */
  instead: (() => void) | undefined;
  owner: Queue | undefined;
  frame = 0;
  done = false;

  constructor(
    readonly call: Call,
    readonly paint: Paint,
  ) {}
}

export type Entry = Call | Draw;

export interface QueueHooks {
  /** Given entries whose draws are all dropped, leaves out the calls that only those draws needed before `next`. */
  prune(entries: Entry[], next: Entry | undefined): Entry[];
  /** A copy of the canvas as played so far, when that is cheaper than making its readers draw. */
  snapshot(): object | undefined;
}

/** The calls of one context that have not reached the browser yet, in the game's order. */
export class Queue {
  private entries: Entry[] = [];
  private next = 0;
  private bytes = 0;
  private maxAge = MAX_AGE;

  constructor(
    private readonly studio: Studio,
    private readonly hooks: QueueHooks,
  ) {}

  get idle(): boolean {
    return this.next === this.entries.length;
  }

  /** `bytes` is the size of what was copied for it. */
  add(entry: Entry, bytes = 0): void {
    if (this.entries.length === 0) this.studio.busy.add(this);
    this.entries.push(entry);
    this.bytes += BYTES_PER_CALL + bytes;
    if (this.bytes > MAX_BYTES) this.makeRoom();
  }

  hold(draw: Draw, bytes = 0): void {
    draw.owner = this;
    draw.frame = this.studio.frame;
    draw.paint.queued(draw.counted ? this.studio.stats : undefined);
    // Into both queues before either can be found full.
    const source = draw.source?.queue;
    source?.entries.push(draw);
    if (source) this.studio.busy.add(source);
    this.add(draw, bytes);
  }

  /** Brings the context up to date. `reason` is counted if that took drawing. */
  flush(reason: string): void {
    if (this.idle) return;
    this.dropUnneeded();
    this.counting(reason, () => {
      let copy: object | undefined;
      while (!this.idle) {
        const entry = this.entries[this.next];
        const reader = entry instanceof Draw && entry.owner !== this && waits(entry) ? entry : undefined;
        copy = reader ? (copy ?? this.hooks.snapshot()) : undefined;
        if (reader?.source && copy) {
          reader.call.args[reader.source.argument] = copy;
          reader.source = undefined;
          this.next++;
        } else this.step();
      }
    });
    this.forgetPlayed();
  }

  /** Plays what costs no drawing, and what has waited too long. */
  endFrame(): void {
    this.dropUnneeded();
    const oldest = this.studio.frame - this.maxAge;
    const isRecent = (entry?: Entry): boolean => entry instanceof Draw && waits(entry) && entry.frame > oldest;
    const hasDrawn = this.counting('never cleared', () => {
      while (!this.idle && !isRecent(this.entries[this.next])) this.step();
    });
    if (hasDrawn) this.maxAge = SHORT_AGE;
    this.forgetPlayed();
  }

  private makeRoom(): void {
    const half = this.entries.length / 2;
    this.dropUnneeded();
    this.counting('queue full', () => {
      while (this.next < half) this.step();
    });
    this.forgetPlayed();
  }

  /** Plays up to the first draw that is needed. */
  private dropUnneeded(): void {
    const { entries } = this;
    let end = this.next;
    for (; end < entries.length; end++) {
      const entry = entries[end];
      if (entry instanceof Draw && waits(entry)) break;
    }
    const unneeded = entries.slice(this.next, end);
    this.next = end;
    for (const entry of this.hooks.prune(unneeded, entries[end])) this.play(entry);
  }

  private step(): void {
    this.play(this.entries[this.next++] as Entry);
  }

  private play(entry: Entry): void {
    if (!(entry instanceof Draw)) {
      entry.run();
    } else if (waits(entry)) {
      const other = entry.owner === this ? entry.source?.queue : entry.owner;
      other?.playUpTo(entry);
      entry.call.run();
      entry.done = true;
      entry.paint.played(entry.counted);
      if (entry.counted) this.studio.played++;
    } else if (!entry.done && entry.owner === this) {
      entry.done = true;
      this.maxAge = MAX_AGE;
      entry.instead?.();
    }
  }

  private playUpTo(draw: Draw): void {
    while (this.entries[this.next] !== draw) this.step();
    this.next++;
  }

  /** Says whether `play` drew anything. */
  private counting(reason: string, play: () => void): boolean {
    const before = this.studio.played;
    play();
    if (this.studio.played > before) this.studio.forced(reason);
    return this.studio.played > before;
  }

  private forgetPlayed(): void {
    if (this.next === 0) return;
    // Sizes are not kept by call; their share of the whole is near enough for a bound.
    this.bytes *= 1 - this.next / this.entries.length;
    this.entries = this.entries.slice(this.next);
    this.next = 0;
    if (this.idle) this.studio.busy.delete(this);
  }
}

function waits(draw: Draw): boolean {
  return !draw.done && draw.paint.needed;
}
