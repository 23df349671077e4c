import { LIMITS } from '../model/limits.ts';
import { HarnessError } from '../support/errors.ts';
import { grouped } from '../support/words.ts';

// Each of these messages follows the artifact's name: see `unpack`.

export function damaged(cause: string): HarnessError {
  return new HarnessError('bad_package', `is truncated or damaged (${cause}). Download or build it again.`);
}

export function escapes(entry: string): HarnessError {
  return new HarnessError('bad_package', `is refused: ${entry} would leave the folder that it is unpacked into.`);
}

/** Adds up what an archive says that it holds, and refuses it once that is past a limit. */
export class Tally {
  files = 0;
  bytes = 0;

  add(bytes: number, files = 1): void {
    this.files += files;
    this.bytes += bytes;
    if (this.files > LIMITS.packageFiles) {
      throw new HarnessError('limit', `has more files than the limit of ${grouped(LIMITS.packageFiles)}.`);
    }
    if (this.bytes > LIMITS.packageBytes) {
      throw new HarnessError('limit', `unpacks to more than the limit of ${LIMITS.packageBytes / 2 ** 30} GB.`);
    }
  }
}

/** The parts of an entry's name. Both kinds of slash count, so that a name is refused on every system or on none. */
export function partsOf(name: string): string[] {
  if (/^([/\\]|[a-z]:)/i.test(name) || name.split(/[/\\]/).includes('..')) throw escapes(`the entry "${name}"`);
  return name.split('/').filter((part) => part !== '' && part !== '.');
}
