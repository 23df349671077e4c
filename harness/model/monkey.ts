import type { Point } from './geometry.ts';
import type { Place, Target } from './places.ts';

/** What can be read of a game, flattened: `state.player.x`, `text Score #`, `node Hero.y`. */
export type Facts = Record<string, string | number | boolean | null>;

/** What the monkey sees between two moves. Looking changes nothing, so its moves replay without it. */
export interface Glance {
  facts: Facts;
  targets: Target[];
  commands: string[];
  /** The kinds of input that the page listens for. */
  hears: { keys: boolean; pointer: boolean; wheel: boolean };
  /** A canvas is `described` when the game gives both its state and its nodes. */
  canvas: 'none' | 'described' | 'undescribed';
  /** The words by which the game says that it has ended, if it does. */
  ending?: string;
  /** Enter would follow a link that leaves the game. */
  focusLeadsAway: boolean;
  hidden: boolean;
  origin: string;
}

export interface MonkeyApi {
  glance(): Glance;
  /** Where a press would land. Null if it would have to wait or scroll, or would follow a link out of the game. */
  landingOf(place: Place): Point | null;
}

export type FaultKind = 'error' | 'hang' | 'fail' | 'non-finite' | 'soft-lock';

/** What a monkey did in a run, and what it found. */
export interface MonkeyReport {
  seed: number;
  moves: number;
  /** How many states it told apart. */
  states: number;
  fault?: FaultKind;
  shrunk?: Shrunk;
}

/** The routine that was written to show a fault. */
export interface Shrunk {
  /** Absolute. */
  path: string;
  text: string;
  /** How many steps of input are left in it. */
  steps: number;
  /** How many replays the shrinking took. */
  replays: number;
  /** Whether that file, played from a fresh start, showed the same fault. */
  reproduces: boolean;
}
