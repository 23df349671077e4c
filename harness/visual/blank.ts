import type { Rect } from '../model/geometry.ts';
import { decode, onlyColour } from './picture.ts';

const BYTES = 4;

/** The one colour of a picture, or of its `canvas` alone: a black canvas in a white margin is blank too. */
export function blankColour(png: Uint8Array, canvas?: Rect): string | undefined {
  const picture = decode(png);
  if (!canvas) return onlyColour(picture);
  const rows = Array.from({ length: canvas.height }, (_, row) => {
    const start = ((canvas.y + row) * picture.width + canvas.x) * BYTES;
    return picture.data.subarray(start, start + canvas.width * BYTES);
  });
  return onlyColour({ ...canvas, data: Buffer.concat(rows) });
}
