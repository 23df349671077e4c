// Files that belong to the user, which `init` and `setup` add to and never replace.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { writeWhole } from '../support/files.ts';

export interface FileChange {
  /** Absolute. */
  file: string;
  /** `kept` is a file that was there already, with whatever it held. */
  change: 'created' | 'updated' | 'unchanged' | 'kept';
}

/** Undefined when there is no such file. Throws on bytes that are not UTF-8, which writing back would destroy. */
export async function readUserFile(file: string): Promise<string | undefined> {
  return existsSync(file) ? new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file)) : undefined;
}

export async function writeIfAbsent(file: string, content: string): Promise<FileChange> {
  if (existsSync(file)) return { file, change: 'kept' };
  await writeWhole(file, content);
  return { file, change: 'created' };
}
