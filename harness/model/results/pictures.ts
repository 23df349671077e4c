// Screenshots, and how they compared with their baselines.
import type { Rect } from '../geometry.ts';
import type { Span } from '../source.ts';

export interface Screenshot {
  name: string;
  frame: number;
  /** Absolute. */
  path: string;
}

/** What one `matchScreenshot` found. */
export interface VisualCheck {
  name: string;
  frame: number;
  /** `missing` and `corrupt` are about the baseline. */
  status: 'match' | 'mismatch' | 'missing' | 'corrupt';
  detail: string;
  /** Relative to the project root. */
  baseline: string;
  diffPixels?: number;
  /** Where the pictures differ, in their own pixels. */
  regions?: Rect[];
  /** How the actual picture was made, unless it matched. */
  origin?: PictureOrigin;
  /** Absolute paths of the saved pictures. */
  expected?: string;
  actual?: string;
  diff?: string;
  span?: Span;
}

/** What is recorded beside a baseline. */
export interface PictureOrigin {
  browser: string;
  renderer?: string;
  /** The routine's file. */
  routine?: string;
  /** What each mask covered, in the picture's pixels. */
  masks?: Record<string, Rect[]>;
}
