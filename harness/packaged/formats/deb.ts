import path from 'node:path';
import { text } from 'node:stream/consumers';
import { hasMagic, readAt } from '../bytes.ts';
import { damaged } from '../refusals.ts';
import type { Artifact, Format, Label } from './format.ts';
import { type Slice, tarEntries, unpackTar } from './tar.ts';

const AR_MAGIC = '!<arch>\n';
const MEMBER_HEADER_BYTES = 60;
const LONGEST_CONTROL = 2 ** 20;

/** An `ar` archive of two tars. The maintainer's scripts are never run. */
export const deb: Format = {
  name: 'deb',
  extension: /\.deb$/i,
  platform: 'linux',
  absoluteLinks: 'relocate',
  recognises: ({ head }) => hasMagic(head, `${AR_MAGIC}debian-binary`),
  async unpack(artifact, into) {
    const label = await readControl(await member(artifact, 'control.tar'));
    await unpackTar(await member(artifact, 'data.tar'), into);
    return label;
  },
};

async function member(artifact: Artifact, wanted: string): Promise<Slice> {
  let start = AR_MAGIC.length + MEMBER_HEADER_BYTES;
  while (start <= artifact.size) {
    const header = await readAt(artifact.path, start - MEMBER_HEADER_BYTES, MEMBER_HEADER_BYTES);
    const size = Number(header.toString('latin1', 48, 58));
    if (!Number.isInteger(size) || size < 0) break;
    if (start + size > artifact.size) throw damaged(`it has ${artifact.size} bytes of at least ${start + size}`);
    if (hasMagic(header, wanted)) return { path: artifact.path, start, size };
    start += size + (size % 2) + MEMBER_HEADER_BYTES;
  }
  throw damaged(`it has no ${wanted}`);
}

async function readControl(archive: Slice): Promise<Label> {
  for await (const { header, content } of tarEntries(archive)) {
    if (path.posix.normalize(header.name) !== 'control' || header.size > LONGEST_CONTROL) continue;
    // A line that starts with a space goes on with the field above it.
    const control = (await text(content)).replace(/\n[ \t]+/g, ' ');
    const field = (name: string): string | undefined => new RegExp(`^${name}:(.*)`, 'im').exec(control)?.[1]?.trim();
    const depends = ['Pre-Depends', 'Depends'].map(field).filter(Boolean).join(', ');
    return { name: field('Package'), version: field('Version'), depends };
  }
  throw damaged('it has no control file');
}
