// 4×4 matrices as 16 numbers, column by column, which is how both 3D engines keep them. DOMMatrix is ten times slower.
import type { Point } from '../../../harness/model/geometry.ts';

export type Matrix = ArrayLike<number>;

export interface Vector3 extends Point {
  z: number;
}

export interface Vector4 extends Vector3 {
  w: number;
}

function row(m: Matrix, at: number, x: number, y: number, z: number, w: number): number {
  return (m[at] as number) * x + (m[at + 4] as number) * y + (m[at + 8] as number) * z + (m[at + 12] as number) * w;
}

export function transform(m: Matrix, { x, y, z = 0 }: Point & { z?: number }): Vector4 {
  return { x: row(m, 0, x, y, z, 1), y: row(m, 1, x, y, z, 1), z: row(m, 2, x, y, z, 1), w: row(m, 3, x, y, z, 1) };
}

/** `b` is applied first. */
export function multiply(a: Matrix, b: Matrix): Matrix {
  const product: number[] = [];
  for (let start = 0; start < 16; start += 4) {
    const { x, y, z } = column(b, start / 4);
    for (let at = 0; at < 4; at++) product.push(row(a, at, x, y, z, b[start + 3] as number));
  }
  return product;
}

export const invert = (m: Matrix): Matrix => new DOMMatrix(Array.from(m)).inverse().toFloat64Array();

/** The X, Y or Z axis, or as the fourth the position. */
export function column(m: Matrix, index: number): Vector3 {
  return { x: m[index * 4] as number, y: m[index * 4 + 1] as number, z: m[index * 4 + 2] as number };
}

/** Stretches the XY plane, and then moves it. */
export function placing(size: Point, { x, y, z }: Vector3 = { x: 0, y: 0, z: 0 }): Matrix {
  return [size.x, 0, 0, 0, 0, size.y, 0, 0, 0, 0, 0, 0, x, y, z, 1];
}
