import type { Point, Size } from '../../model/geometry.ts';
import { sha256 } from '../../support/files.ts';
import { decode, pixelsIn } from '../../visual/picture.ts';

/** In CSS pixels: a button of this size cannot lie between two of the points. */
const CELL = 32;
const MOST_CELLS = 1200;

/** The middle of each part of a picture that looks like no earlier part: where a button that has no name may be. */
export function distinctSpots(png: Uint8Array, viewport: Size): Point[] {
  const picture = decode(png);
  const { width, height } = picture;
  const scale = width / viewport.width;
  const size = Math.ceil(Math.max(CELL * scale, Math.sqrt((width * height) / MOST_CELLS)));
  const spots = new Map<string, Point>();
  for (let top = 0; top < height; top += size) {
    for (let left = 0; left < width; left += size) {
      const [across, down] = [Math.min(size, width - left), Math.min(size, height - top)];
      const look = sha256(pixelsIn(picture, { x: left, y: top, width: across, height: down }));
      const middle = { x: Math.floor((left + across / 2) / scale), y: Math.floor((top + down / 2) / scale) };
      if (!spots.has(look)) spots.set(look, middle);
    }
  }
  return [...spots.values()];
}
