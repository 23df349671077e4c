// Output that the small commands share.
import { FORMAT_VERSION } from '../model/results.ts';
import type { FileChange } from '../operations/user-files.ts';
import { isInside, relativeTo } from '../support/files.ts';

const CHANGES = { created: 'Wrote', updated: 'Updated', unchanged: 'Already up to date:', kept: 'Kept the existing' };

export function printJson(answer: object): void {
  console.log(JSON.stringify({ formatVersion: FORMAT_VERSION, ...answer }, null, 2));
}

export function shownPath(file: string): string {
  return isInside(process.cwd(), file) ? relativeTo(process.cwd(), file) : file;
}

export function printChanges(changes: FileChange[]): void {
  for (const { file, change } of changes) console.log(`${CHANGES[change]} ${shownPath(file)}`);
}
