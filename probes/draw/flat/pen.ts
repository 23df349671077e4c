// The part of a 2D context's state that says where a draw lands, kept here because asking the browser is slow.
import type { Rect } from '../../../harness/model/geometry.ts';
import type { Surface } from '../surface.ts';
import { IDENTITY, intersection, isUpright, type Matrix, mapRect, multiply, NOWHERE, union } from './geometry.ts';

type Six = [number, number, number, number, number, number];

export interface PenState {
  matrix: Matrix;
  /** The box that draws are clipped to, if any. */
  clip: Rect | undefined;
  /** Whether the clip is all of that box. */
  clipIsBox: boolean;
  inks: Record<Style, Ink>;
}

export type Style = 'fillStyle' | 'strokeStyle';

export interface Ink {
  /** The last gradient or pattern that was set, which the game may change after drawing with it. */
  readonly object?: object;
  /**
   * Chromium dithers a gradient, and goes on dithering whatever that style draws until its state is restored.
   * So the first draw with a gradient leaves something that later ones read, as if it were a surface.
   */
  readonly dither?: Surface;
}

const EVERYWHERE: Rect = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };
const STYLES = ['fillStyle', 'strokeStyle'] as const;
const PLAIN_INKS = { fillStyle: {}, strokeStyle: {} };

export class Pen {
  state: PenState = { matrix: IDENTITY, clip: undefined, clipIsBox: true, inks: PLAIN_INKS };
  private readonly saved: PenState[] = [];
  /** Around the current path, in the canvas's pixels. */
  pathBox: Rect | undefined;
  /** Whether the path is one upright rectangle. */
  pathIsBox = false;

  save(): void {
    const { matrix, clip, clipIsBox, inks } = this.state;
    this.saved.push({ matrix, clip, clipIsBox, inks });
  }

  restore(): void {
    this.become(this.saved.pop() ?? this.state);
  }

  reset(): void {
    while (this.saved.length > 0) this.restore();
    this.become({ matrix: IDENTITY, clip: undefined, clipIsBox: true, inks: PLAIN_INKS });
    this.pathBox = undefined;
  }

  setInk(style: Style, change: Ink): void {
    const { inks } = this.state;
    this.state.inks = { ...inks, [style]: { ...inks[style], ...change } };
  }

  private become(state: PenState): void {
    const { inks } = this.state;
    this.pathIsBox &&= state.matrix === this.state.matrix;
    this.state = state;
    if (inks === state.inks) return;
    for (const style of STYLES) if (inks[style].dither !== state.inks[style].dither) inks[style].dither?.discard();
  }

  /** Like the browser, ignores a matrix that is not finite. */
  transform(a: number, b: number, c: number, d: number, e: number, f: number, from = this.state.matrix): void {
    if (Number.isFinite(a + b + c + d + e + f)) this.state.matrix = multiply(from, a, b, c, d, e, f);
    // The browser moves the path there and back, which is not exact.
    this.pathIsBox = false;
  }

  /** Says that the path reaches into this rectangle. */
  reach(x: number, y: number, width = 0, height = 0): void {
    if (!Number.isFinite(x + y + width + height)) return;
    this.pathBox = union(this.pathBox, mapRect(this.state.matrix, x, y, width, height));
    this.pathIsBox = false;
  }

  /** A Path2D does not tell where it lies. */
  clip(toPath2d: boolean): void {
    const { state } = this;
    const box = toPath2d ? EVERYWHERE : (this.pathBox ?? NOWHERE);
    state.clip = intersection(state.clip ?? EVERYWHERE, box);
    state.clipIsBox &&= !toPath2d && this.pathIsBox;
  }
}

type Follower = (pen: Pen, ...args: never[]) => void;

export const TRANSFORMS: Record<string, Follower> = {
  translate: (pen, x: number, y: number) => pen.transform(1, 0, 0, 1, x, y),
  scale: (pen, x: number, y: number) => pen.transform(x, 0, 0, y, 0, 0),
  rotate(pen, angle: number) {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    pen.transform(cos, sin, -sin, cos, 0, 0);
  },
  transform: (pen, ...[a, b, c, d, e, f]: Six) => pen.transform(a, b, c, d, e, f),
  setTransform: (pen, ...[a, b, c, d, e, f]: Six) => pen.transform(a, b, c, d, e, f, IDENTITY),
  resetTransform: (pen) => pen.transform(1, 0, 0, 1, 0, 0, IDENTITY),
};

function throughPoints(pen: Pen, ...coordinates: number[]): void {
  for (let at = 0; at + 1 < coordinates.length; at += 2) {
    pen.reach(coordinates[at] as number, coordinates[at + 1] as number);
  }
}

function around(pen: Pen, x: number, y: number, radius: number): void {
  pen.reach(x - radius, y - radius, 2 * radius, 2 * radius);
}

export const PATH_PARTS: Record<string, Follower> = {
  moveTo: throughPoints,
  lineTo: throughPoints,
  arcTo: throughPoints,
  bezierCurveTo: throughPoints,
  quadraticCurveTo: throughPoints,
  closePath: throughPoints,
  arc: around,
  ellipse: (pen, x: number, y: number, across: number, down: number) => around(pen, x, y, Math.max(across, down)),
  roundRect: (pen, x: number, y: number, width: number, height: number) => pen.reach(x, y, width, height),
  rect(pen, x: number, y: number, width: number, height: number) {
    const isFirst = !pen.pathBox;
    pen.reach(x, y, width, height);
    pen.pathIsBox = isFirst && isUpright(pen.state.matrix);
  },
};
