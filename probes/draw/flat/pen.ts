// The part of a 2D context's state that says where a draw lands, kept here because asking the browser is slow.
import type { Rect } from '../../../harness/model/geometry.ts';
import { IDENTITY, intersection, isUpright, type Matrix, mapRect, multiply, union } from './geometry.ts';

type Six = [number, number, number, number, number, number];

export interface PenState {
  matrix: Matrix;
  /** The box that draws are clipped to, if any. */
  clip: Rect | undefined;
  /** Whether the clip is all of that box. */
  clipIsBox: boolean;
  /** A gradient or pattern in use, which the game may change after drawing with it. */
  fillStyle: object | undefined;
  strokeStyle: object | undefined;
}

const EVERYWHERE: Rect = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };

export class Pen {
  state: PenState = {
    matrix: IDENTITY,
    clip: undefined,
    clipIsBox: true,
    fillStyle: undefined,
    strokeStyle: undefined,
  };
  private readonly saved: PenState[] = [];
  /** Around the current path, in the canvas's pixels. */
  pathBox: Rect | undefined;
  /** Whether the path is one upright rectangle. */
  pathIsBox = false;

  save(): void {
    const { matrix, clip, clipIsBox, fillStyle, strokeStyle } = this.state;
    this.saved.push({ matrix, clip, clipIsBox, fillStyle, strokeStyle });
  }

  restore(): void {
    this.state = this.saved.pop() ?? this.state;
  }

  /** Like the browser, ignores a matrix that is not finite. */
  transform(a: number, b: number, c: number, d: number, e: number, f: number, from = this.state.matrix): void {
    if (Number.isFinite(a + b + c + d + e + f)) this.state.matrix = multiply(from, a, b, c, d, e, f);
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
    const box = toPath2d ? EVERYWHERE : (this.pathBox ?? { x: 0, y: 0, width: 0, height: 0 });
    state.clip = intersection(state.clip ?? EVERYWHERE, box);
    state.clipIsBox &&= !toPath2d && this.pathIsBox;
  }
}

type Follower = (pen: Pen, ...args: never[]) => void;

export const TRANSFORMS: Record<string, Follower> = {
  translate: (pen, x: number, y: number) => pen.transform(1, 0, 0, 1, x, y),
  scale: (pen, x: number, y: number) => pen.transform(x, 0, 0, y, 0, 0),
  rotate(pen, angle: number) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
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
