/** A number, a percentage such as `"50%"`, or an expression that is computed on the frame. */
export type Coordinate = number | `${number}%` | { js: string };

/** Something named on the screen: a node's id or name, visible text, or a DOM selector. */
export interface Target {
  target?: string;
  selector?: string;
  index?: number;
}

/** What input aims at: a target, or else a point. */
export interface Place extends Target {
  x?: Coordinate;
  y?: Coordinate;
  /** `canvas` is the game canvas's own pixels; `page` is CSS pixels of the viewport. */
  space?: 'canvas' | 'world' | 'page';
}
