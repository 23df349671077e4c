import type { ProbeConfig } from '../../harness/model/probe.ts';
import { realClearTimeout, realSetTimeout, whenSettled } from '../natives.ts';

/** Work that each completion begins anew, such as a polling loop, gets this many turns in a frame. */
const TURNS_PER_FRAME = 16;
const TICK_MS = 100;
/** Patience for what usually ends at once, and otherwise never. */
export const BRIEF_MS = 3000;

export interface HoldOptions {
  /** It is a request that a server may keep open on purpose, so time waits less long for it. */
  mayBeEndless?: boolean;
  /** Wall time for which time holds, in place of the usual. */
  patienceMs?: number;
  /** It is part of every frame, and no sign that the game is still loading. */
  isRoutine?: boolean;
  /** Called if time stops waiting for it. */
  onGivenUp?(): void;
}

interface Hold extends HoldOptions {
  label: string;
  turn: number;
  done: boolean;
  waitedMs: number;
  deliver?(): void;
  /** Set once time has stopped waiting: ends the leak that it became. */
  endLeak?(): void;
}

export interface HoldsHost {
  patienceMs: ProbeConfig['patienceMs'];
  /** Names a leak that frames must not outrun, and gives the function that ends it. */
  openLeak(kind: string, detail: string): () => void;
  stillAlive(): void;
}

/**
 * What game time waits for. A *block* is work whose end the browser announces by itself. A *queued* hold is work whose
 * end the game hears of only when it is delivered: after all blocks, and in the order of the requests.
 */
export class Holds {
  /** Counts every hold, so that the start can tell a frame on which nothing was loading. */
  begun = 0;
  private readonly blocks = new Set<Hold>();
  private readonly queue = new Set<Hold>();
  private turn = 0;
  /** This frame's waiting for each request that may be endless: a long poll is asked again as soon as it answers. */
  private readonly waitedByLabel = new Map<string, number>();
  private readonly endless = new Set<string>();
  private wake: (() => void) | undefined;

  constructor(private readonly host: HoldsHost) {}

  get isEmpty(): boolean {
    return this.blocks.size === 0 && this.queue.size === 0;
  }

  /** Holds time until the returned function is called. */
  block(label: string, options: HoldOptions = {}): () => void {
    return this.add(this.blocks, { ...options, label, turn: 0, done: false, waitedMs: 0 });
  }

  /** Holds time until the returned function is called, and then runs `deliver` in its turn. */
  enqueue(label: string, deliver: () => void, options: HoldOptions = {}): () => void {
    return this.add(this.queue, { ...options, label, deliver, turn: this.turn + 1, done: false, waitedMs: 0 });
  }

  /** The same promise, settled in its turn. */
  inOrder<T>(promise: Promise<T>, label: string, options?: HoldOptions): Promise<T> {
    return new Promise((resolve, reject) => {
      let settle: () => void;
      const finish = this.enqueue(label, () => settle(), options);
      const finishWith =
        <V>(how: (value: V) => void) =>
        (value: V): void => {
          settle = () => how(value);
          finish();
        };
      whenSettled(promise, finishWith(resolve), finishWith(reject));
    });
  }

  /** The same promise, with time held until it settles. */
  blocking<T>(promise: Promise<T>, label: string, options?: HoldOptions): Promise<T> {
    const finish = this.block(label, options);
    return (async () => {
      try {
        return await promise;
      } finally {
        finish();
      }
    })();
  }

  newFrame(): void {
    this.turn = 0;
    if (this.waitedByLabel.size > 0) this.waitedByLabel.clear();
    for (const hold of this.queue) hold.turn = 0;
  }

  /** What comes next: waiting, a delivery, or nothing more in this frame. */
  next(): 'wait' | (() => void) | undefined {
    if (this.blocks.size > 0) return 'wait';
    if (this.queue.size === 0) return undefined;
    const [first] = this.queue;
    if (!first || first.turn > TURNS_PER_FRAME) return undefined;
    if (!first.done) return 'wait';
    this.queue.delete(first);
    this.turn = first.turn;
    return first.deliver;
  }

  /** Delivers at once the finished holds with this label, which the browser promises to announce before some event. */
  deliverFinished(label: string): void {
    for (const hold of [...this.queue]) {
      if (hold.done && hold.label === label && this.queue.delete(hold)) hold.deliver?.();
    }
  }

  /** Resolves when anything has changed. */
  wait(): Promise<void> {
    return new Promise((resolve) => {
      const timer = realSetTimeout(() => this.tick(), TICK_MS);
      this.wake = () => {
        realClearTimeout(timer);
        this.wake = undefined;
        resolve();
      };
    });
  }

  stopWaiting(): void {
    this.wake?.();
  }

  private add(list: Set<Hold>, hold: Hold): () => void {
    if (!hold.isRoutine) this.begun++;
    if (hold.mayBeEndless) hold.waitedMs = this.waitedByLabel.get(hold.label) ?? 0;
    if (hold.mayBeEndless && this.endless.has(hold.label)) this.giveUp(hold);
    else list.add(hold);
    return () => {
      if (hold.done) return;
      hold.done = true;
      this.blocks.delete(hold);
      if (hold.endLeak) {
        hold.endLeak();
        hold.deliver?.();
      }
      this.wake?.();
    };
  }

  /** Patience is counted in ticks of waiting, so that a busy machine or a long callback does not use it up. */
  private tick(): void {
    const { finite, request } = this.host.patienceMs;
    for (const hold of [...this.blocks, ...this.queue]) {
      if (hold.done) continue;
      hold.waitedMs += TICK_MS;
      if (hold.mayBeEndless) this.waitedByLabel.set(hold.label, hold.waitedMs);
      if (hold.waitedMs >= (hold.patienceMs ?? (hold.mayBeEndless ? request : finite))) this.giveUp(hold);
    }
    this.host.stillAlive();
    this.wake?.();
  }

  private giveUp(hold: Hold): void {
    this.blocks.delete(hold);
    this.queue.delete(hold);
    if (hold.mayBeEndless) this.endless.add(hold.label);
    hold.endLeak = this.host.openLeak('unfinished', `${hold.label} did not end, so time went on without it`);
    hold.onGivenUp?.();
  }
}
