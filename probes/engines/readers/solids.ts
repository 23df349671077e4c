// Where 3D shapes are on a canvas, and which is in front. Bundlers drop an engine's ray caster unless the game uses it.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { around, contains } from '../page/rects.ts';

export interface Vector3 extends Point {
  z: number;
}

export interface Box {
  min: Vector3;
  max: Vector3;
}

export interface Triangles {
  count: number;
  /** The corners of triangle n are 3n, 3n + 1 and 3n + 2. */
  corner(index: number): Vector3;
  /** Which way round, on the screen, a triangle must go to be drawn: 1 is anticlockwise, and 0 is either. */
  winding: number;
}

/** A shape as a camera sees it. */
export interface Solid<N> {
  owner: N;
  box: Box;
  /** From the shape's own space to clip space. */
  toClip: DOMMatrix;
  /** The camera's part of the canvas. */
  viewport: Rect;
  /** Nothing behind it shows through. */
  opaque: boolean;
  /** Without them, it is taken to fill its bounds. */
  triangles?(): Triangles | undefined;
}

/** Both engines keep a matrix's 16 numbers in the order that DOMMatrix takes. */
export const matrixOf = (numbers: ArrayLike<number>): DOMMatrix => new DOMMatrix(Array.from(numbers));

/** Points nearer to the eye than this have no place on the screen. */
const NEAR = 1e-4;

export function toCanvas({ x, y, w }: DOMPoint, viewport: Rect): Point {
  return { x: viewport.x + ((1 + x / w) / 2) * viewport.width, y: viewport.y + ((1 - y / w) / 2) * viewport.height };
}

/** A flat picture that always faces the eye. `place` is its origin in view space. */
export function billboard(projection: DOMMatrix, place: Vector3, size: Point): DOMMatrix {
  return projection.translate(place.x, place.y, place.z).scale(size.x, size.y);
}

/** Null when all of it is behind the eye or beyond the far plane. */
export function boundsOfSolid({ box, toClip, viewport }: Solid<unknown>): Rect | null {
  const ends = [box.min, box.max];
  const corners = ends.flatMap(({ x }) =>
    ends.flatMap(({ y }) => ends.map(({ z }) => toClip.transformPoint({ x, y, z }))),
  );
  if (corners.every(({ z, w }) => z > w) || corners.every(({ z, w }) => z < -w)) return null;
  const ahead = corners.filter(({ w }) => w >= NEAR);
  // Where the box passes the eye, it is cut off just in front of it.
  const cuts = corners
    .filter(({ w }) => w < NEAR)
    .flatMap((behind) =>
      ahead.map(({ x, y, w }) => {
        const part = (w - NEAR) / (w - behind.w);
        return new DOMPoint(x + (behind.x - x) * part, y + (behind.y - y) * part, 0, NEAR);
      }),
    );
  return around([...ahead, ...cuts].map((corner) => toCanvas(corner, viewport))) ?? null;
}

/** How deep the solid's nearest surface is at a point of the canvas. Infinity where it has none. */
function depthAt(solid: Solid<unknown>, point: Point): number {
  const { toClip: m, viewport } = solid;
  const bounds = boundsOfSolid(solid);
  if (!bounds || !contains(bounds, point)) return Infinity;
  const triangles = solid.triangles?.();
  if (!triangles) return m.m43 / m.m44;
  const across = ((point.x - viewport.x) / viewport.width) * 2 - 1;
  const up = 1 - ((point.y - viewport.y) / viewport.height) * 2;
  const [m11, m12, m13, m14, m21, m22, m23, m24, m31, m32, m33, m34, m41, m42, m43, m44] =
    m.toFloat64Array() as unknown as Sixteen;
  // In clip space with the point moved to the middle, which stays right for triangles that pass behind the eye.
  const cornerAt = (index: number): Vector3 & { w: number } => {
    const { x, y, z } = triangles.corner(index);
    const w = m14 * x + m24 * y + m34 * z + m44;
    return {
      x: m11 * x + m21 * y + m31 * z + m41 - across * w,
      y: m12 * x + m22 * y + m32 * z + m42 - up * w,
      z: m13 * x + m23 * y + m33 * z + m43,
      w,
    };
  };
  let nearest = Infinity;
  for (let first = 0; first < triangles.count * 3; first += 3) {
    const [a, b, c] = [cornerAt(first), cornerAt(first + 1), cornerAt(first + 2)];
    const [u, v, t] = [b.x * c.y - c.x * b.y, c.x * a.y - a.x * c.y, a.x * b.y - b.x * a.y];
    const sum = u + v + t;
    if (sum === 0 || u / sum < 0 || v / sum < 0 || t / sum < 0 || sum * triangles.winding < 0) continue;
    const w = (u * a.w + v * b.w + t * c.w) / sum;
    const depth = (u * a.z + v * b.z + t * c.z) / sum / w;
    if (w > 0 && depth >= -1) nearest = Math.min(nearest, depth);
  }
  return nearest;
}

type Four = [number, number, number, number];
type Sixteen = [...Four, ...Four, ...Four, ...Four];

/** `hit` for a 3D engine: `own` are the node's shapes, and `others` the rest that are drawn. */
export function frontSolid<N>(node: N, own: Solid<N>[], others: Solid<N>[], point: Point): N | undefined {
  if (own.length === 0) return node;
  let front = { owner: node, depth: own.reduce((least, solid) => Math.min(least, depthAt(solid, point)), Infinity) };
  if (front.depth === Infinity) return undefined;
  for (const solid of others) {
    // Of two surfaces in one plane, neither covers the other.
    const depth = solid.opaque ? depthAt(solid, point) + 1e-7 : Infinity;
    if (depth < front.depth) front = { owner: solid.owner, depth };
  }
  return front.owner;
}
