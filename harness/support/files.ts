import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { chmod, chown, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { writeFailed } from './errors.ts';

export function sha256(bytes: Uint8Array | string): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** The form in which reports name files: relative to `root`, with forward slashes on every system. */
export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).split(path.sep).join('/');
}

/** A path as users write it on any system. */
export function resolvePath(folder: string, file: string): string {
  return path.resolve(folder, file.replaceAll('\\', '/'));
}

export function kindOfPath(file: string): 'file' | 'folder' | undefined {
  try {
    return statSync(file).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** None for a folder that is missing, or closed to us. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

let drafts = 0;

/**
 * Writes the whole file or none of it, making its folder first. Text that is too long to hold at once may come in
 * pieces. `write-file-atomic` will not do: it takes a write that a full disk cut short for a whole one.
 */
export async function writeWhole(file: string, content: Uint8Array | string | Iterable<string>): Promise<void> {
  // A link stays a link, and a file keeps its permissions and its owner.
  const target = await realpath(file).catch(() => file);
  const earlier = await stat(target).catch(() => undefined);
  const draft = `${target}.${process.pid}-${++drafts}.tmp`;
  try {
    // A device or a pipe must not be replaced.
    if (earlier && !earlier.isFile()) return await writeFile(file, content);
    await mkdir(path.dirname(target), { recursive: true });
    await writeFile(draft, content, { mode: earlier?.mode });
    if (earlier) await Promise.allSettled([chown(draft, earlier.uid, earlier.gid), chmod(draft, earlier.mode)]);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw writeFailed(file, error);
  }
}

/** A user's name made safe as one part of a path. Names that differ stay different, whatever the file system. */
export function fileSafe(name: string): string {
  const safe = name.replace(/[^\p{L}\p{N}_=,+-]+/gu, '-').slice(0, 60);
  return safe === name && name === name.toLowerCase() && name !== '' ? name : `${safe}-${sha256(name).slice(0, 6)}`;
}
