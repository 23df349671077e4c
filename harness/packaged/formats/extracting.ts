import path from 'node:path';
import { ownedTempDir, spawnOwned } from '../../support/process.ts';
import { type Destination, writesThrough } from '../destination.ts';
import { partsOf, Tally } from '../refusals.ts';
import { type ToolName, toolFailed, toolPath } from '../tools.ts';
import { addTree, measureTree } from './folder.ts';

const MEASURE_EVERY_MS = 2000;

export interface Listed {
  name: string;
  size: number;
  isLink: boolean;
}

/** Holds a tool's listing to the rules that a Destination enforces, before the tool may write. Gives the links. */
export async function vetListing(listing: AsyncIterable<Listed>): Promise<string[]> {
  const tally = new Tally();
  const links = new Map<string, string>();
  const taken = new Set<string>();
  for await (const { name, size, isLink } of listing) {
    tally.add(size);
    const parts = partsOf(name);
    const entry = parts.join('/');
    if (isLink && links.has(entry)) taken.add(entry);
    if (isLink) links.set(entry, name);
    for (let length = isLink ? parts.length - 1 : parts.length; length > 0; length--) {
      taken.add(parts.slice(0, length).join('/'));
    }
  }
  for (const link of links.keys()) if (taken.has(link)) throw writesThrough(`the link "${link}"`);
  return [...links.values()];
}

/** Lets a tool extract into a folder of its own, from where the files go through the Destination like any others. */
export async function extractWith(
  tool: ToolName,
  argsFor: (folder: string) => string[],
  into: Destination,
): Promise<void> {
  const staging = await ownedTempDir('extract');
  const folder = path.join(staging.path, 'files');
  try {
    const extraction = spawnOwned(toolPath(tool), argsFor(folder));
    // Some archives do not state their sizes. So the folder is measured as it grows.
    let overLimit: unknown;
    const watch = setInterval(() => {
      measureTree(folder).catch((error) => {
        if (error.code !== 'limit') return;
        overLimit = error;
        return extraction.stop(0);
      });
    }, MEASURE_EVERY_MS);
    const { code } = await extraction.exited;
    clearInterval(watch);
    if (code !== 0) throw overLimit ?? toolFailed(tool, extraction.output());
    await addTree(folder, into, { move: true });
  } finally {
    await staging.remove();
  }
}
