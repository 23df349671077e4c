import pixelmatch from 'pixelmatch';
import type { Rect, Size } from '../model/geometry.ts';
import type { Picture } from './picture.ts';
import { changedRegions } from './regions.ts';

const CHANGED: [number, number, number] = [255, 0, 80];
const UNCHANGED_OPACITY = 0.25;

export interface Tolerance {
  /** How far apart two colours may be and still count as one, from 0 to 1. */
  threshold: number;
  /** One byte a pixel: 1 where it is not compared. */
  ignoreMask?: Uint8Array;
}

/** Rectangles are in the picture's pixels, and cover every pixel that they touch. */
export function maskOf({ width, height }: Size, rects: Rect[]): Uint8Array | undefined {
  if (rects.length === 0) return undefined;
  const mask = new Uint8Array(width * height);
  const within = (value: number, limit: number): number => Math.min(Math.max(value, 0), limit);
  for (const rect of rects) {
    const left = within(Math.floor(rect.x), width);
    const right = within(Math.ceil(rect.x + rect.width), width);
    const bottom = within(Math.ceil(rect.y + rect.height), height);
    for (let y = within(Math.floor(rect.y), height); y < bottom; y++) mask.fill(1, y * width + left, y * width + right);
  }
  return mask;
}

/** The two are of one size. With `output`, the differences are drawn there. */
export function countDifferences(expected: Picture, actual: Picture, tolerance: Tolerance, output?: Buffer): number {
  return pixelmatch(expected.data, actual.data, output, actual.width, actual.height, {
    ...tolerance,
    includeAA: tolerance.threshold === 0,
    alpha: UNCHANGED_OPACITY,
    diffColor: CHANGED,
  });
}

/** The changed pixels in red over a faded copy, and the rectangles that hold them. */
export function showDifferences(
  expected: Picture,
  actual: Picture,
  tolerance: Tolerance,
): Picture & { regions: Rect[] } {
  const { width, height } = actual;
  const data = Buffer.alloc(actual.data.length);
  countDifferences(expected, actual, tolerance, data);
  // Nothing else in that picture is without green.
  const regions = changedRegions(actual, (pixel) => data[pixel * 4 + 1] === 0);
  return { width, height, data, regions };
}
