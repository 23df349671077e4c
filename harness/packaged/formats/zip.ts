import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { hasMagic } from '../bytes.ts';
import type { Destination } from '../destination.ts';
import { damaged, partsOf, Tally } from '../refusals.ts';
import type { Format } from './format.ts';

const FILE_TYPE = 0o170000;
const LINK = 0o120000;
const LONGEST_LINK = 4096;
/** The flag for names in UTF-8, which macOS and Linux write without setting it. */
const UTF8_NAMES = 0x800;

export const zip: Format = {
  name: 'zip',
  extension: /\.zip$/i,
  absoluteLinks: 'refuse',
  recognises: ({ head }) => hasMagic(head, 'PK\x03\x04') || hasMagic(head, 'PK\x05\x06'),
  async unpack(artifact, into) {
    const archive = await yauzl.openPromise(artifact.path, { autoClose: false, decodeStrings: false });
    try {
      for (const [name, entry] of await survey(archive)) await addEntry(archive, name, entry, into);
    } finally {
      archive.close();
    }
    return {};
  },
};

/** Reads the whole directory first, so that a refusal comes before anything is written. */
async function survey(archive: ZipFile): Promise<Map<string, Entry>> {
  const tally = new Tally();
  tally.add(0, archive.entryCount);
  const entries = new Map<string, Entry>();
  for await (const entry of archive.eachEntry()) {
    const name = yauzl.getFileNameLowLevel(UTF8_NAMES, entry.fileNameRaw, entry.extraFields, false);
    tally.add(entry.uncompressedSize, 0);
    // Finder keeps its own notes about each file there.
    if (partsOf(name)[0] !== '__MACOSX') entries.set(name, entry);
  }
  return entries;
}

async function addEntry(archive: ZipFile, name: string, entry: Entry, into: Destination): Promise<void> {
  const mode = entry.externalFileAttributes >>> 16;
  const size = entry.uncompressedSize;
  if (name.endsWith('/')) return into.folder(name);
  if (entry.isEncrypted()) throw damaged(`${name} is locked with a password`);
  const content = checked(await archive.openReadStreamPromise(entry), name, entry.crc32);
  if ((mode & FILE_TYPE) === LINK && size <= LONGEST_LINK) return into.link(name, await text(content));
  return into.file(name, { size, mode }, content);
}

async function* checked(content: AsyncIterable<Buffer>, name: string, expected: number): AsyncGenerator<Buffer> {
  let sum = 0;
  for await (const chunk of content) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== expected) throw damaged(`${name} does not match its checksum`);
}
