import { hasMagic } from '../bytes.ts';
import { programKind } from '../program.ts';
import { damaged } from '../refusals.ts';
import { toolLines } from '../tools.ts';
import { extractWith, type Listed, vetListing } from './extracting.ts';
import type { Format } from './format.ts';

const SUPERBLOCK_BYTES = 96;
const LISTING_ROOT = 'root';

/** A small runtime with a SquashFS image behind it. The runtime is not run, so nothing needs FUSE. */
export const appImage: Format = {
  name: 'AppImage',
  extension: /\.appimage$/i,
  platform: 'linux',
  absoluteLinks: 'relocate',
  recognises({ head }) {
    const offset = imageOffset(head);
    return offset === 0 || (offset !== undefined && programKind(head) !== undefined);
  },
  async unpack({ path, size, head }, into) {
    const offset = imageOffset(head) ?? 0;
    const end = offset + Number(head.readBigUInt64LE(offset + 40));
    if (end > size) throw damaged(`it has ${size} bytes of ${end}`);
    const image = ['-offset', String(offset), path];
    await vetListing(list(image));
    await extractWith(
      'unsquashfs',
      (folder) => ['-quiet', '-no-progress', '-no-xattrs', '-dest', folder, ...image],
      into,
    );
    return {};
  },
};

/** The runtime holds the magic word too, in its own code, so the rest of the superblock must make sense. */
function imageOffset(head: Buffer): number | undefined {
  for (
    let at = head.indexOf('hsqs');
    at >= 0 && at + SUPERBLOCK_BYTES <= head.length;
    at = head.indexOf('hsqs', at + 1)
  ) {
    const isVersion4 = hasMagic(head, '\x04\0\0\0', at + 28);
    if (isVersion4 && head.readUInt32LE(at + 12) === 2 ** head.readUInt16LE(at + 22)) return at;
  }
  return undefined;
}

async function* list(image: string[]): AsyncGenerator<Listed> {
  // -rwxr-xr-x 0/0   1234 2025-01-01 00:00 root/usr/bin/game
  const row = new RegExp(`^(.)\\S+ \\S+ +(\\d+)[\\d, ]* \\S+ \\S+ ${LISTING_ROOT}/(.*)`);
  for await (const line of toolLines('unsquashfs', ['-llnumeric', '-dest', LISTING_ROOT, ...image])) {
    const [, type, size, name] = row.exec(line) ?? [];
    if (name === undefined) continue;
    const isLink = type === 'l';
    yield { name: isLink ? name.replace(/ -> .*/, '') : name, size: type === '-' ? Number(size) : 0, isLink };
  }
}
