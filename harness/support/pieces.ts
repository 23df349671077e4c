import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { HarnessError, messageOf } from './errors.ts';

/** As `writeWhole`, for text that is too long to hold at once. */
export async function writePieces(file: string, pieces: Iterable<string>): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(draft, pieces);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new HarnessError('write_failed', `Could not write ${file}: ${messageOf(error)}`);
  }
}
