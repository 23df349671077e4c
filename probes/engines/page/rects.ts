import type { Point, Rect } from '../../../harness/model/geometry.ts';

export const middle = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export const area = ({ width, height }: Rect): number => width * height;

export function corners({ x, y, width, height }: Rect): Point[] {
  return [x, x + width].flatMap((left) => [y, y + height].map((top) => ({ x: left, y: top })));
}

/** The smallest rectangle that holds all the points. */
export function around(points: readonly Point[]): Rect | undefined {
  if (points.length === 0) return undefined;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function union(rects: readonly (Rect | null | undefined)[]): Rect | undefined {
  return around(rects.flatMap((rect) => (rect ? corners(rect) : [])));
}

export function mapRect(rect: Rect, map: (point: Point) => Point): Rect {
  return around(corners(rect).map(map)) as Rect;
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
}

/** The part of `rect` that is inside `frame`. A rectangle with no extent counts as a point. */
export function clip(rect: Rect, frame: Rect): Rect | undefined {
  const x = Math.max(rect.x, frame.x);
  const y = Math.max(rect.y, frame.y);
  const width = Math.min(rect.x + rect.width, frame.x + frame.width) - x;
  const height = Math.min(rect.y + rect.height, frame.y + frame.height) - y;
  const keeps = (left: number, whole: number): boolean => left > 0 || (left === 0 && whole === 0);
  return keeps(width, rect.width) && keeps(height, rect.height) ? { x, y, width, height } : undefined;
}

/** Whether they share more than half of the smaller. */
export function coincide(a: Rect, b: Rect): boolean {
  const shared = clip(a, b);
  return shared !== undefined && area(shared) >= Math.min(area(a), area(b)) / 2;
}
