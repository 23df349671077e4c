import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { extract, type Header } from 'tar-stream';
import { hasMagic, readAt } from '../bytes.ts';
import type { Destination } from '../destination.ts';
import { damaged, Tally } from '../refusals.ts';
import { toolOutput } from '../tools.ts';
import type { Format } from './format.ts';

/** Where an archive lies in a file: all of it, or one member of a .deb. */
export interface Slice {
  path: string;
  start: number;
  size: number;
}

const COMPRESSIONS: { magic: string; open(input: Readable): AsyncIterable<Buffer> }[] = [
  { magic: '\x1f\x8b', open: (input) => pipeline(input, createGunzip(), () => {}) },
  { magic: '\xfd7zXZ', open: (input) => toolOutput('xz', ['-dc'], input) },
  { magic: '\x28\xb5\x2f\xfd', open: (input) => toolOutput('zstd', ['-dc'], input) },
  { magic: 'BZh', open: (input) => toolOutput('bzip2', ['-dc'], input) },
];

/** A tar has no directory. Past this much, the rest is counted before any more of it is written. */
const SURVEY_PAST = { files: 10_000, bytes: 2 ** 30 };

export const tar: Format = {
  name: 'tar',
  extension: /\.(tar(\.\w+)?|tgz|txz|tbz2?)$/i,
  absoluteLinks: 'refuse',
  recognises: ({ head }) => hasMagic(head, 'ustar', 257) || COMPRESSIONS.some(({ magic }) => hasMagic(head, magic)),
  async unpack({ path, size }, into) {
    await unpackTar({ path, start: 0, size }, into);
    return {};
  },
};

export async function unpackTar(slice: Slice, into: Destination): Promise<void> {
  let surveyed = false;
  for await (const { header, content } of tarEntries(slice)) {
    if (!surveyed && (into.tally.files > SURVEY_PAST.files || into.tally.bytes + header.size > SURVEY_PAST.bytes)) {
      surveyed = true;
      const tally = new Tally();
      for await (const entry of tarEntries(slice)) tally.add(entry.header.size);
    }
    await addEntry(header, content, into);
  }
}

async function addEntry(header: Header, content: AsyncIterable<Buffer>, into: Destination): Promise<void> {
  switch (header.type) {
    case 'directory':
      return into.folder(header.name);
    case 'file':
    case 'contiguous-file':
      return into.file(header.name, header, content);
    case 'symlink':
      return into.link(header.name, header.linkname);
    case 'link': {
      const original = into.pathOf(header.linkname);
      return into.copy(header.name, await stat(original), original);
    }
    default:
      throw damaged(`${header.name} is a ${header.type ?? 'special entry'}, which no game needs`);
  }
}

export async function* tarEntries(slice: Slice): AsyncGenerator<{ header: Header; content: AsyncIterable<Buffer> }> {
  const head = await readAt(slice.path, slice.start, 8);
  const raw = createReadStream(slice.path, { start: slice.start, end: slice.start + slice.size - 1 });
  const compression = COMPRESSIONS.find(({ magic }) => hasMagic(head, magic));
  const entries = extract();
  // A failure on the way ends the loop below.
  pipeline(Readable.from(compression?.open(raw) ?? raw), entries as unknown as NodeJS.WritableStream, () => {});
  for await (const entry of entries) {
    yield { header: entry.header, content: entry as AsyncIterable<Buffer> };
    entry.resume();
  }
}
