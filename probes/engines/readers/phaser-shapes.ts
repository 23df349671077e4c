// The extent of the Phaser objects that do not know their own.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { around } from '../page/rects.ts';

/** A Phaser.Geom shape. */
export type HitArea = Partial<Rect> & { radius?: number; points?: Point[]; left?: number; top?: number };

export function extentOfHitArea(shape: HitArea): Rect | undefined {
  if (shape.points) return around(shape.points);
  const { left: x, top: y, radius = 0, width = 2 * radius, height = 2 * radius } = shape;
  return x === undefined || y === undefined ? undefined : { x, y, width, height };
}

const [ARC, FILL_RECT] = [0, 3];
/** How many numbers follow each drawing command: those that are points, and those that leave the extent alone. */
const POINTS: Record<number, number> = { 4: 2, 5: 2, 10: 6, 11: 6 };
const OTHERS: Record<number, number> = { [ARC]: 7, [FILL_RECT]: 4, 1: 0, 2: 0, 6: 3, 7: 2, 8: 0, 9: 0, 21: 8, 22: 6 };

/** What a Graphics object draws. Unknown once it moves its pen's own transform. */
export function extentOfGraphics(commands: number[]): Rect | undefined {
  const points: Point[] = [];
  for (let at = 0; at < commands.length; ) {
    const command = commands[at++] as number;
    const count = POINTS[command] ?? OTHERS[command];
    if (count === undefined) return undefined;
    const args = commands.slice(at, at + count);
    const [x = 0, y = 0, size = 0, height = 0] = args;
    at += count;
    if (command === ARC) points.push({ x: x - size, y: y - size }, { x: x + size, y: y + size });
    if (command === FILL_RECT) points.push({ x, y }, { x: x + size, y: y + height });
    for (let index = 0; command in POINTS && index < count; index += 2) {
      points.push({ x: args[index] as number, y: args[index + 1] as number });
    }
  }
  return around(points);
}
