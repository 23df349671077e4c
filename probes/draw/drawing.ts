import type { Rect } from '../../harness/model/geometry.ts';
import type { DrawStats } from '../../harness/model/results.ts';

export interface DrawingOptions {
  /** False draws every call at once. */
  hold: boolean;
  /** False under the real clock, where the browser shows frames itself and `endFrame` marks nothing. */
  stepped: boolean;
  /** Names something that makes a run inexact, such as a GPU query. */
  leak(kind: string, detail: string): void;
}

/** Text that is on a canvas now. `bounds` is in that canvas's pixels. */
export interface CanvasText {
  text: string;
  bounds: Rect;
}

/** What there is to tell about the canvases of a realm, and of its iframes and workers. */
export interface DrawingReport {
  draws: DrawStats;
  shaderFaults: string[];
  fault?: string;
}

/** The canvases of one realm: a page, an iframe or a worker. */
export interface Drawing {
  /** The point at which a browser would have shown the canvases. */
  endFrame(): void;
  /** Makes every canvas show what it would had nothing been held. `reason` counts in the stats. */
  flush(reason: string): void;
  stats(): DrawStats;
  /** The logs of programs that failed to link. */
  shaderFaults(): string[];
  /** Why the browser could not show this game (no WebGPU, a lost context), if so. No verdict stands with one. */
  fault(): string | undefined;
  /** All three, for the realm that leads this one. */
  report(): DrawingReport;
  /** Counts the latest report of an iframe or a worker as part of this realm's. */
  include(follower: object, report: DrawingReport): void;
  /** Text that was drawn on the canvas, or copied to it, and is not yet cleared or painted over. */
  textOn(canvas: HTMLCanvasElement | OffscreenCanvas): CanvasText[];
  /** The same, as of its last upload to WebGL if it has had one. */
  textOfTexture(canvas: HTMLCanvasElement | OffscreenCanvas): CanvasText[];
}
