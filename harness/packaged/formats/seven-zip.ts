import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { Destination } from '../destination.ts';
import { toolLines, toolOutput } from '../tools.ts';
import { extractWith, type Listed, vetListing } from './extracting.ts';

/** Names are not patterns, output is UTF-8, resource forks stay out, and no password is asked for. */
const PLAINLY = ['-spd', '-sccUTF-8', '-sns-', '-p-'];

export async function unpackWithSevenZip(archive: string, into: Destination): Promise<void> {
  const links = await vetListing(list(archive));
  // Versions of 7-Zip differ in what they make of a link, so each is read as text and left to the Destination.
  const withoutLinks = links.map((name) => `-x!${name}`);
  await extractWith(
    '7-Zip',
    (folder) => ['x', ...PLAINLY, '-y', '-bso0', '-bsp0', `-o${folder}`, ...withoutLinks, '--', archive],
    into,
  );
  for (const name of links) {
    await into.link(name, await text(toolOutput('7-Zip', ['e', ...PLAINLY, '-so', '--', archive, name])));
  }
}

async function* list(archive: string): AsyncGenerator<Listed> {
  let entry: Listed | undefined;
  for await (const line of toolLines('7-Zip', ['l', ...PLAINLY, '-slt', '-ba', '--', archive])) {
    const [, key, value = ''] = /^([\w ]+) = (.*)/.exec(line) ?? [];
    if (key === 'Path') {
      if (entry) yield entry;
      entry = { name: value.replaceAll(path.sep, '/'), size: 0, isLink: false };
    } else if (entry && key === 'Size') {
      entry.size = Number(value);
    } else if (entry && (key === 'Mode' || key === 'Attributes')) {
      entry.isLink ||= /(^| )l[-r][-w]/.test(value);
    }
  }
  if (entry) yield entry;
}
