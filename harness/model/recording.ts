// What a person does at the keyboard and the mouse, as the probe notes it.
import type { Point } from './geometry.ts';
import type { Target } from './places.ts';
import type { MouseButton } from './player.ts';

/** One place, in each of the ways in which a step could name it. */
export interface Spot {
  /** CSS pixels of the viewport. */
  page: Point;
  /** The game canvas's own pixels, if it is on the canvas. */
  canvas?: Point;
  /** What was pressed there, if it has a name. */
  target?: Target;
}

export type Act =
  /** `text` is the character that it put into a field. */
  | { kind: 'key'; action: 'down' | 'repeat' | 'up'; code: string; text?: string }
  | { kind: 'pointer'; action: 'down' | 'move' | 'up'; spot: Spot; button: MouseButton; isTouch?: boolean }
  | { kind: 'double-click' }
  | { kind: 'wheel'; delta: Point; spot: Spot }
  | { kind: 'look'; delta: Point };

/** `after` is the number of frames that had passed when the game got it. */
export type TimedAct = Act & { after: number };
