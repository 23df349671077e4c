import { PNG } from 'pngjs';
import type { Size } from '../model/geometry.ts';
import { LIMITS } from '../model/limits.ts';
import { messageOf } from '../support/errors.ts';

export interface Picture extends Size {
  /** RGBA, row by row. */
  data: Buffer;
}

const SIGNATURE = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const HEADER_BYTES = 24;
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

/** The picture's colour as `#rrggbb`, if it has only one. */
export function onlyColour({ data }: Picture): string | undefined {
  // Bytes that equal themselves moved along by a pixel repeat that pixel.
  return data.subarray(4).equals(data.subarray(0, -4)) ? `#${data.toString('hex', 0, 3)}` : undefined;
}
