import type { Format } from './format.ts';
import { unpackWithSevenZip } from './seven-zip.ts';

/** A macOS disk image. It is read, never mounted, so no mount can be left behind. */
export const dmg: Format = {
  name: 'dmg',
  platform: 'darwin',
  // Most hold a link to /Applications.
  absoluteLinks: 'relocate',
  // An image starts with whatever its first block was compressed to.
  recognises: ({ path }) => /\.dmg$/i.test(path),
  async unpack({ path }, into) {
    await unpackWithSevenZip(path, into);
    return {};
  },
};
