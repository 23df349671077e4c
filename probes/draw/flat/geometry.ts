import type { Rect } from '../../../harness/model/geometry.ts';

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];
/** A rectangle as the canvas takes it: its sides may be negative. */
export type Four = [x: number, y: number, width: number, height: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
export const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };

export function multiply(m: Matrix, a: number, b: number, c: number, d: number, e: number, f: number): Matrix {
  return [
    m[0] * a + m[2] * b,
    m[1] * a + m[3] * b,
    m[0] * c + m[2] * d,
    m[1] * c + m[3] * d,
    m[0] * e + m[2] * f + m[4],
    m[1] * e + m[3] * f + m[5],
  ];
}

/** Whether rectangles stay upright rectangles. */
export function isUpright(m: Matrix): boolean {
  return m[1] === 0 && m[2] === 0 && m[0] * m[3] !== 0;
}

/** The box around a rectangle, whose sides may be negative, after a transform. */
export function mapRect(m: Matrix, x: number, y: number, width: number, height: number): Rect {
  const across = m[0] * width;
  const skewAcross = m[2] * height;
  const skewDown = m[1] * width;
  const down = m[3] * height;
  return {
    x: m[0] * x + m[2] * y + m[4] + Math.min(across, 0) + Math.min(skewAcross, 0),
    y: m[1] * x + m[3] * y + m[5] + Math.min(skewDown, 0) + Math.min(down, 0),
    width: Math.abs(across) + Math.abs(skewAcross),
    height: Math.abs(skewDown) + Math.abs(down),
  };
}

export function union(a: Rect | undefined, b: Rect): Rect {
  if (!a) return b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const right = Math.max(a.x + a.width, b.x + b.width);
  return { x, y, width: right - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** Has no area if they do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function meet(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(rect: Rect, x: number, y: number): boolean {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

export function area({ width, height }: Rect): number {
  return width * height;
}
