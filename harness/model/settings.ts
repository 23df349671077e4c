import type { Size } from './geometry.ts';
import type { Predicate } from './predicates.ts';

/** Where the game comes from. Paths are absolute; `entry` is relative to `root` and may carry a query. */
export type GameSource =
  /** `base` serves it under a sub-path such as `/html/1234/`, as portals do. */
  | { kind: 'folder'; root: string; entry: string; base?: string }
  | { kind: 'build'; root: string; entry: string; build: string; sources: string[]; cwd: string }
  | { kind: 'url'; url: string }
  | { kind: 'server'; command: string; url: string; cwd: string }
  | { kind: 'attach'; endpoint: string; nonce: string }
  | AppGame;

/** An installer or a program. `executable` is what to start, by its path in the package. */
export interface AppGame {
  kind: 'app';
  path: string;
  executable?: string;
}

/** The screen that `viewport` and `device` add up to. */
export interface Viewport extends Size {
  scale: number;
  touch: boolean;
  mobile: boolean;
  userAgent?: string;
}

/** Settings with flags, routine, project and defaults merged. */
export interface Settings {
  game: GameSource;
  viewport: Viewport;
  seed: number;
  fps: number;
  /** Milliseconds since 1970. */
  epoch: number;
  timezone: string;
  locale: string;
  clock: 'virtual' | 'real';
  draw: 'observed' | 'always';
  ready?: Predicate;
  refs: Record<string, string>;
  state?: string;
  storage: Record<string, string>;
  ignoreErrors: string[];
  offline: boolean;
  maxFrames: number;
  hangMs: number;
  maxWallMs?: number;
  /** Absolute paths of the user's own engine probes. */
  probes: string[];
  /** Part of the title or URL of a packaged app's game window. */
  window?: string;
}
