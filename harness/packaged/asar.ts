import { stat } from 'node:fs/promises';
import { readAt } from './bytes.ts';
import { damaged, partsOf } from './refusals.ts';

/** Where a file's bytes are: a whole file, or a stretch of an archive. */
export interface Stored {
  path: string;
  range?: { start: number; size: number };
}

interface AsarNode {
  files?: Record<string, AsarNode>;
  offset?: string;
  size?: number;
  /** It lies beside the archive, in `app.asar.unpacked`. */
  unpacked?: boolean;
}

const PREFIX_BYTES = 16;

/** The files in one of Electron's archives: four lengths, a JSON directory, then the contents end to end. */
export async function readAsar(path: string, name: string): Promise<Map<string, Stored>> {
  const { size: archiveSize } = await stat(path);
  const prefix = await readAt(path, 0, PREFIX_BYTES);
  if (prefix.length < PREFIX_BYTES || prefix.readUInt32LE(12) > archiveSize) throw damaged(`${name} has no directory`);
  const contentsStart = 8 + prefix.readUInt32LE(4);
  const directory: AsarNode = JSON.parse((await readAt(path, PREFIX_BYTES, prefix.readUInt32LE(12))).toString());

  const files = new Map<string, Stored>();
  const nodes: [string, AsarNode][] = Object.entries(directory.files ?? {});
  for (const [entry, node] of nodes) {
    partsOf(entry);
    if (node.files) {
      for (const [child, childNode] of Object.entries(node.files)) nodes.push([`${entry}/${child}`, childNode]);
    } else if (node.unpacked) {
      files.set(entry, { path: `${path}.unpacked/${entry}` });
    } else if (node.size !== undefined) {
      const start = contentsStart + Number(node.offset);
      if (!(start + node.size <= archiveSize)) throw damaged(`${name} ends before ${entry} does`);
      files.set(entry, { path, range: { start, size: node.size } });
    }
  }
  return files;
}
