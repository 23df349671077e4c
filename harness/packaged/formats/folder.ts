import type { Stats } from 'node:fs';
import { lstat, readdir, readlink } from 'node:fs/promises';
import path from 'node:path';
import type { Destination } from '../destination.ts';
import { Tally } from '../refusals.ts';
import type { Format } from './format.ts';

/** An unpacked app, a macOS .app or a web build. It is copied, so that it cannot borrow from the folders around it. */
export const folder: Format = {
  name: 'folder',
  absoluteLinks: 'refuse',
  recognises: ({ isFolder }) => isFolder,
  async unpack(artifact, into) {
    // A bundle is found by its name, so it keeps it.
    const under = artifact.path.endsWith('.app') ? path.basename(artifact.path) : '.';
    await addTree(artifact.path, into, { under });
    return {};
  },
};

interface TreeOptions {
  /** Moves the files instead of copying them. */
  move?: boolean;
  /** The folder of the package that they go into. */
  under?: string;
}

export async function addTree(source: string, into: Destination, options: TreeOptions = {}): Promise<void> {
  const { move, under = '.' } = options;
  for (const { name, stats } of await measureTree(source)) {
    const file = path.join(source, name);
    const entry = path.posix.join(under, name);
    if (stats.isDirectory()) await into.folder(entry);
    else if (stats.isSymbolicLink()) await into.link(entry, await readlink(file));
    else if (stats.isFile()) await into[move ? 'move' : 'copy'](entry, stats, file);
  }
}

/** Everything under a folder, without following links. It is refused if it is past the limits. */
export async function measureTree(root: string, without: string[] = []): Promise<{ name: string; stats: Stats }[]> {
  const tally = new Tally();
  const entries: { name: string; stats: Stats }[] = [];
  const prefixes = [''];
  for (const prefix of prefixes) {
    for (const child of (await readdir(path.join(root, prefix))).sort()) {
      const name = prefix + child;
      if (without.includes(name)) continue;
      const stats = await lstat(path.join(root, name));
      tally.add(stats.isFile() ? stats.size : 0);
      entries.push({ name, stats });
      if (stats.isDirectory()) prefixes.push(`${name}/`);
    }
  }
  return entries;
}
