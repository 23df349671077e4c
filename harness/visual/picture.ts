import { PNG } from 'pngjs';
import type { Rect, Size } from '../model/geometry.ts';
import { LIMITS } from '../model/limits.ts';
import { messageOf } from '../support/errors.ts';

export interface Picture extends Size {
  /** RGBA, row by row. */
  data: Buffer;
}

const SIGNATURE = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const HEADER_BYTES = 24;
const PIXEL_BYTES = 4;
const LFS_POINTER = 'version https://git-lfs';

/** Reads the header alone. What it throws finishes a sentence that names the file. */
export function sizeOf(png: Uint8Array): Size {
  const header = Buffer.from(png.subarray(0, HEADER_BYTES));
  if (header.toString('latin1').startsWith(LFS_POINTER)) {
    throw new Error('is a Git LFS pointer, not a picture. Run "git lfs pull", or check out with "lfs: true"');
  }
  if (header.length < HEADER_BYTES || !header.subarray(0, SIGNATURE.length).equals(SIGNATURE)) {
    throw new Error(`is corrupt: ${png.length === 0 ? 'the file is empty' : 'it is not a PNG file'}`);
  }
  return { width: header.readUInt32BE(16), height: header.readUInt32BE(20) };
}

/** What it throws finishes a sentence that names the file. */
export function decode(png: Uint8Array): Picture {
  const { width, height } = sizeOf(png);
  if (width * height > LIMITS.picturePixels) {
    throw new Error(`is past the limit of ${LIMITS.picturePixels / 1e6} megapixels`);
  }
  try {
    return PNG.sync.read(Buffer.from(png.buffer, png.byteOffset, png.length));
  } catch (error) {
    throw new Error(`is corrupt: ${messageOf(error)}`);
  }
}

export function encode({ width, height, data }: Picture): Buffer {
  // One cheap filter for all rows: trying each of the five takes several times as long.
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data }), { filterType: 1 });
}

/** The pixels of a rectangle that lies inside the picture. */
export function pixelsIn(picture: Picture, { x, y, width, height }: Rect): Buffer {
  const rows = Array.from({ length: height }, (_, row) => {
    const start = ((y + row) * picture.width + x) * PIXEL_BYTES;
    return picture.data.subarray(start, start + width * PIXEL_BYTES);
  });
  return Buffer.concat(rows);
}

/** The one colour of a picture as `#rrggbb`, or of its `canvas` alone: a black canvas in a white margin is blank too. */
export function blankColour(png: Uint8Array, canvas?: Rect): string | undefined {
  const picture = decode(png);
  const pixels = canvas ? pixelsIn(picture, canvas) : picture.data;
  // Bytes that equal themselves moved along by a pixel repeat that pixel.
  const isOneColour = pixels.subarray(PIXEL_BYTES).equals(pixels.subarray(0, -PIXEL_BYTES));
  return isOneColour ? `#${pixels.toString('hex', 0, 3)}` : undefined;
}
