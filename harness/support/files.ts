import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { HarnessError, messageOf } from './errors.ts';

export function sha256(bytes: Uint8Array | string): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** The form in which reports name files: relative to `root`, with forward slashes on every system. */
export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).split(path.sep).join('/');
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

/** Writes the whole file or none of it, making its folder first. */
export async function writeWhole(file: string, content: Uint8Array | string): Promise<void> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, typeof content === 'string' ? content : Buffer.from(content), { fsync: false });
  } catch (error) {
    throw new HarnessError('write_failed', `Could not write ${file}: ${messageOf(error)}`);
  }
}

/** A user's name made safe as one part of a path. Names that differ stay different, whatever the file system. */
export function fileSafe(name: string): string {
  const safe = name.replace(/[^\p{L}\p{N}_=,+-]+/gu, '-').slice(0, 60);
  return safe === name && name === name.toLowerCase() && name !== '' ? name : `${safe}-${sha256(name).slice(0, 6)}`;
}
