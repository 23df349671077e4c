// Where 3D shapes are on a canvas, and which is in front. Bundlers drop an engine's ray caster unless the game uses it.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { around, clip, contains, union } from '../page/rects.ts';
import { type Matrix, multiply, placing, transform, type Vector3, type Vector4 } from './matrices.ts';

/** A camera as it is now, and its part of the canvas. */
export interface Lens {
  view: Matrix;
  projection: Matrix;
  viewport: Rect;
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
  toClip: Matrix;
  viewport: Rect;
  /** Nothing behind it shows through. */
  opaque: boolean;
  /** Without them, it is taken to fill its bounds. */
  triangles?(): Triangles | undefined;
}

/** Points nearer to the eye than this have no place on the screen. */
const NEAR = 1e-4;

function toCanvas({ x, y, w }: Vector4, viewport: Rect): Point {
  return { x: viewport.x + ((1 + x / w) / 2) * viewport.width, y: viewport.y + ((1 - y / w) / 2) * viewport.height };
}

/** Where a point of the world is on the canvas, unless it is behind the eye. */
export function project(point: Point, lens: Lens | undefined): Point | undefined {
  const clipped = lens && transform(lens.projection, transform(lens.view, point));
  return lens && clipped && clipped.w > 0 ? toCanvas(clipped, lens.viewport) : undefined;
}

export const throughLens = (world: Matrix, { view, projection }: Lens): Matrix =>
  multiply(projection, multiply(view, world));

/** `toClip` for a flat picture that always faces the eye. */
export function billboard(position: Vector3, size: Point, { view, projection }: Lens): Matrix {
  return multiply(projection, placing(size, transform(view, position)));
}

/** Null when all of it is behind the eye or beyond the far plane. */
export function boundsOfSolid({ box: { min, max }, toClip, viewport }: Solid<unknown>): Rect | null {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
    transform(toClip, { x: (bits & 1 ? max : min).x, y: (bits & 2 ? max : min).y, z: (bits & 4 ? max : min).z }),
  );
  if (corners.every(({ z, w }) => z > w) || corners.every(({ z, w }) => z < -w)) return null;
  const ahead = corners.filter(({ w }) => w >= NEAR);
  const seen = [...ahead];
  // Where the box passes the eye, it is cut off just in front of it.
  for (const behind of corners.filter(({ w }) => w < NEAR)) {
    for (const { x, y, w } of ahead) {
      const part = (w - NEAR) / (w - behind.w);
      seen.push({ x: x + (behind.x - x) * part, y: y + (behind.y - y) * part, z: 0, w: NEAR });
    }
  }
  return around(seen.map((corner) => toCanvas(corner, viewport))) ?? null;
}

export function boundsOfAll(solids: Solid<unknown>[]): Rect | null | undefined {
  return solids.length === 0 ? undefined : (union(solids.map(boundsOfSolid)) ?? null);
}

/** How deep the solid's nearest surface is at a point of the canvas. Infinity where it has none. */
function depthAt(solid: Solid<unknown>, point: Point): number {
  const { toClip, viewport } = solid;
  const bounds = boundsOfSolid(solid);
  if (!bounds || !contains(bounds, point)) return Infinity;
  const triangles = solid.triangles?.();
  if (!triangles) {
    const origin = transform(toClip, { x: 0, y: 0 });
    return origin.z / origin.w;
  }
  const across = ((point.x - viewport.x) / viewport.width) * 2 - 1;
  const up = 1 - ((point.y - viewport.y) / viewport.height) * 2;
  // In clip space with the point moved to the middle, which stays right for triangles that pass behind the eye.
  const cornerAt = (index: number): Vector4 => {
    const { x, y, z, w } = transform(toClip, triangles.corner(index));
    return { x: x - across * w, y: y - up * w, z, w };
  };
  let nearest = Infinity;
  for (let first = 0; first < triangles.count * 3; first += 3) {
    const [a, b, c] = [cornerAt(first), cornerAt(first + 1), cornerAt(first + 2)];
    // The point's share of each corner.
    const [u, v, t] = [b.x * c.y - c.x * b.y, c.x * a.y - a.x * c.y, a.x * b.y - b.x * a.y];
    const sum = u + v + t;
    if (sum === 0 || u / sum < 0 || v / sum < 0 || t / sum < 0 || sum * triangles.winding < 0) continue;
    const w = (u * a.w + v * b.w + t * c.w) / sum;
    const depth = (u * a.z + v * b.z + t * c.z) / sum / w;
    if (w > 0 && depth >= -1) nearest = Math.min(nearest, depth);
  }
  return nearest;
}

/** `hitTest` for a 3D engine: `own` are the node's shapes, and `others` the rest that are drawn. */
export function frontSolid<N>(node: N, own: Solid<N>[], others: Solid<N>[]): (point: Point) => N | undefined {
  const extent = boundsOfAll(own);
  if (!extent) return () => node;
  const rivals = others.filter((solid) => {
    const bounds = solid.opaque && boundsOfSolid(solid);
    return bounds && clip(bounds, extent);
  });
  return (point) => {
    let front = { owner: node, depth: own.reduce((least, solid) => Math.min(least, depthAt(solid, point)), Infinity) };
    if (front.depth === Infinity) return undefined;
    for (const solid of rivals) {
      // Of two surfaces in one plane, neither covers the other.
      const depth = depthAt(solid, point) + 1e-7;
      if (depth < front.depth) front = { owner: solid.owner, depth };
    }
    return front.owner;
  };
}
