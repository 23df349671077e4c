// The extent of the Phaser objects that do not know their own.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { area, around } from '../page/rects.ts';

/** A Phaser.Geom shape. */
export type HitArea = Partial<Rect> & { radius?: number; points?: Point[]; left?: number; top?: number };

export function extentOfHitArea(shape: HitArea): Rect | undefined {
  if (shape.points) return around(shape.points);
  const { left: x, top: y, radius = 0, width = 2 * radius, height = 2 * radius } = shape;
  return x === undefined || y === undefined ? undefined : { x, y, width, height };
}

const [ARC, FILL_RECT, FILL_STYLE, GRADIENT_FILL] = [0, 3, 7, 21];
/** How many numbers follow each drawing command: those that are points, and those that leave the extent alone. */
const POINTS: Record<number, number> = { 4: 2, 5: 2, 10: 6, 11: 6 };
const OTHERS: Record<number, number> = { [ARC]: 7, [FILL_RECT]: 4, 1: 0, 2: 0, 6: 3, 7: 2, 8: 0, 9: 0, 21: 8, 22: 6 };

/** A Graphics object's commands, with their numbers. Unknown once it moves its pen's own transform. */
function parse(buffer: number[]): { command: number; args: number[] }[] | undefined {
  const commands = [];
  for (let at = 0; at < buffer.length; ) {
    const command = buffer[at++] as number;
    const count = POINTS[command] ?? OTHERS[command];
    if (count === undefined) return undefined;
    commands.push({ command, args: buffer.slice(at, at + count) });
    at += count;
  }
  return commands;
}

export function extentOfGraphics(buffer: number[]): Rect | undefined {
  const points: Point[] = [];
  for (const { command, args } of parse(buffer) ?? []) {
    const [x = 0, y = 0, size = 0, height = 0] = args;
    if (command === ARC) points.push({ x: x - size, y: y - size }, { x: x + size, y: y + size });
    if (command === FILL_RECT) points.push({ x, y }, { x: x + size, y: y + height });
    for (let index = 0; command in POINTS && index < args.length; index += 2) {
      points.push({ x: args[index] as number, y: args[index + 1] as number });
    }
  }
  return around(points);
}

/** The largest rectangle that a Graphics object fills with solid colour. */
export function solidOfGraphics(buffer: number[]): Rect | undefined {
  let largest: Rect | undefined;
  let isSolid = false;
  for (const { command, args } of parse(buffer) ?? []) {
    const [x = 0, y = 0, width = 0, height = 0] = args;
    if (command === FILL_STYLE || command === GRADIENT_FILL) isSolid = command === FILL_STYLE && args[1] === 1;
    if (command === FILL_RECT && isSolid && width * height > (largest ? area(largest) : 0))
      largest = { x, y, width, height };
  }
  return largest;
}
