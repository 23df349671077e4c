import type { Point, Rect } from './geometry.ts';
import type { Place } from './places.ts';

/** Where a place is, in CSS pixels of the viewport. */
export interface Aim {
  point: Point;
  /** A target's extent; a point has none. */
  bounds?: Rect;
  /** What was found, for the report: `Sprite "Star"`. */
  label: string;
}

/** An aim, or which of present, single, visible, on screen and uncovered the target is not. */
export type Located = Aim | { missing: string };

/** What an engine's users take for granted when a routine leaves it out. */
export interface Conventions {
  space: NonNullable<Place['space']>;
  /** Omitted durations in ms, by step type. */
  durations: Partial<Record<string, number>>;
  /** Milliseconds that pass after a run of input steps, and before `expect` is judged. */
  afterInputMs: number;
  beforeExpectMs: number;
}

/** What Node may ask about the nodes of the running game. */
export interface SceneApi {
  conventions(): Conventions;
  /** Those of `names` that no node has, each with near names. */
  absent(names: string[]): { name: string; near: string[] }[];
}
