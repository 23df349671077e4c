import type { Call } from './call.ts';
import type { Lettering } from './flat/lettering.ts';
import { Draw, type Entry, Queue, type QueueHooks } from './queue.ts';
import type { Studio } from './studio.ts';
import type { Paint, Surface } from './surface.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The painter of every canvas that has a 2D or WebGL context. */
export const painters = new WeakMap<object, Painter>();

/** Stands between the game and one canvas's context. */
export abstract class Painter implements QueueHooks {
  readonly queue: Queue;
  /** What the canvas shows. */
  abstract readonly picture: Surface;
  lettering: Lettering | undefined;
  /** The text that it had when it was last made a texture. */
  uploaded: Lettering | undefined;
  /** It may hold another origin's pixels, so whoever reads it must find out at once. */
  tainted = false;
  holds: boolean;
  width: number;
  height: number;

  constructor(
    readonly studio: Studio,
    readonly canvas: Canvas,
  ) {
    this.queue = new Queue(studio, this);
    this.holds = studio.holds;
    this.width = canvas.width;
    this.height = canvas.height;
    painters.set(canvas, this);
  }

  /** `call` sets the width or the height to what it already is. */
  abstract keepSize(call: Call): void;

  /** Says that the canvas is about to lose its pixels. */
  abstract wipe(): void;

  /** Says that a size was set, and `width` and `height` are the new ones. */
  abstract resized(): void;

  /** Whether it is known to have no transparent pixel. */
  abstract get isOpaque(): boolean;

  prune(entries: Entry[], _next: Entry | undefined): Entry[] {
    return entries;
  }

  snapshot(): object | undefined {
    return undefined;
  }

  /** What a reader of the canvas gets. */
  readable(): Canvas {
    return this.canvas;
  }

  /** Runs a call now, after all that came before it. */
  runNow(call: Call, reason: string): unknown {
    this.queue.flush(reason);
    return call.run();
  }

  /** For something that holding cannot reproduce: from here on every call is drawn. */
  stopHolding(reason: string): void {
    if (!this.holds) return;
    this.queue.flush(reason);
    this.studio.forced(`not held: ${reason}`);
    this.holds = false;
  }

  /** A draw whose argument number `argument` is the canvas of `source`. */
  protected drawFrom(source: Painter, argument: number, call: Call, paint: Paint): Draw {
    const draw = new Draw(call, paint);
    if (source !== this) draw.source = { queue: source.queue, argument };
    return draw;
  }
}
