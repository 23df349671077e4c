import type { DrawStats } from '../../harness/model/results.ts';
import type { DrawingOptions } from './drawing.ts';
import type { Queue } from './queue.ts';

/** What the canvases of one page, iframe or worker share. */
export class Studio {
  /** Under the real clock any frame may be shown, so none can be held. */
  readonly holds: boolean;
  readonly stats: DrawStats = { calls: 0, skipped: 0, forcedBy: {} };
  /** The queues that have calls waiting. */
  readonly busy = new Set<Queue>();
  readonly shaderFaults = new Set<string>();
  frame = 0;
  /** How many held draws turned out to be needed. */
  played = 0;
  /** The frames on which the game drew anything. */
  framesDrawn = 0;
  private callsSeen = 0;
  private atFrameEnd = new Set<() => void>();

  constructor(readonly options: DrawingOptions) {
    this.holds = options.hold && options.stepped;
  }

  forced(reason: string): void {
    this.stats.forcedBy[reason] = (this.stats.forcedBy[reason] ?? 0) + 1;
  }

  flush(reason: string): void {
    for (const queue of this.busy) queue.flush(reason);
  }

  /** Calls `listener` once, when this frame ends. */
  afterFrame(listener: () => void): void {
    if (this.options.stepped) this.atFrameEnd.add(listener);
  }

  endFrame(): void {
    const listeners = this.atFrameEnd;
    this.atFrameEnd = new Set();
    for (const listener of listeners) listener();
    for (const queue of this.busy) queue.endFrame();
    if (this.stats.calls > this.callsSeen) this.framesDrawn++;
    this.callsSeen = this.stats.calls;
    this.frame++;
  }
}
