import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hasMagic } from '../bytes.ts';
import { damaged } from '../refusals.ts';
import type { Format } from './format.ts';
import { unpackWithSevenZip } from './seven-zip.ts';

const SIGNATURE = Buffer.from('\xef\xbe\xad\xdeNullsoftInst', 'latin1');
/** The installer's own files. electron-builder puts the whole app among them, as one archive for each processor. */
const PLUGINS = '$PLUGINSDIR';
const PROCESSORS = process.arch === 'arm64' ? ['arm64', '64', '32'] : ['64', '32', 'arm64'];

export const nsis: Format = {
  name: 'NSIS',
  extension: /\.exe$/i,
  platform: 'win32',
  absoluteLinks: 'refuse',
  recognises: ({ head }) => hasMagic(head, 'MZ') && head.includes(SIGNATURE),
  async unpack({ path, size, head }, into) {
    // The header starts four bytes before its signature, and ends with the length of everything from there on.
    const start = head.indexOf(SIGNATURE) - 4;
    const end = start + head.readUInt32LE(start + 24);
    if (end > size) throw damaged(`it has ${size} bytes of ${end}`);

    await unpackWithSevenZip(path, into);
    const inner = PROCESSORS.flatMap((processor) => [`app-${processor}.7z`, `app-${processor}.zip`])
      .map((name) => into.pathOf(`${PLUGINS}/${name}`))
      .find(existsSync);
    if (inner) await unpackWithSevenZip(inner, into);
    await rm(into.pathOf(PLUGINS), { recursive: true, force: true });
    return {};
  },
};
