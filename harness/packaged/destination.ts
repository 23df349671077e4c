import { constants, createWriteStream, existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, rename, symlink } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { HarnessError } from '../support/errors.ts';
import { isInside } from '../support/files.ts';
import { escapes, partsOf, Tally } from './refusals.ts';

/** In an image of a whole file system, such as a .deb, `/opt/game` means the package's own. Elsewhere it is refused. */
export type AbsoluteLinks = 'relocate' | 'refuse';

/**
 * The folder that a package is unpacked into, and the only way in. Links are made last, so nothing is ever
 * written through one.
 */
export class Destination {
  readonly tally = new Tally();
  readonly #links = new Map<string, string>();

  constructor(readonly root: string) {}

  async folder(name: string): Promise<void> {
    await mkdir(await this.#place(name, 0), { recursive: true });
  }

  async file(name: string, { size, mode }: FileFacts, content: AsyncIterable<Uint8Array>): Promise<void> {
    await pipeline(content, createWriteStream(await this.#place(name, size), { mode: plain(mode) }));
  }

  async copy(name: string, { size, mode }: FileFacts, source: string): Promise<void> {
    const file = await this.#place(name, size);
    await copyFile(source, file, constants.COPYFILE_FICLONE);
    await chmod(file, plain(mode));
  }

  async move(name: string, { size, mode }: FileFacts, source: string): Promise<void> {
    const file = await this.#place(name, size);
    await rename(source, file);
    await chmod(file, plain(mode));
  }

  async link(name: string, target: string): Promise<void> {
    await this.#place(name, 0);
    this.#links.set(name, target);
  }

  pathOf(name: string): string {
    return path.join(this.root, ...partsOf(name));
  }

  /** Makes the links, and answers with a warning for each that was left out. */
  async finish(absolute: AbsoluteLinks): Promise<string[]> {
    const links = [...this.#links].map(([name, target]) => {
      const file = this.pathOf(name);
      const isAbsolute = path.win32.isAbsolute(target);
      const resolved = path.join(isAbsolute ? this.root : path.dirname(file), target);
      const label = `the link "${name}" to "${target}"`;
      if (!isInside(this.root, resolved) || (isAbsolute && absolute === 'refuse')) throw escapes(label);
      if (existsSync(file)) throw writesThrough(label);
      return { file, resolved, isAbsolute, label };
    });

    const linked = new Set(links.map(({ file }) => file));
    const warnings: string[] = [];
    for (const { file, resolved, isAbsolute, label } of links) {
      const isThere = resolved !== file && (existsSync(resolved) || linked.has(resolved));
      if (isAbsolute && !isThere) {
        warnings.push(`Left out ${label}: it points at something that is not in the package.`);
        continue;
      }
      // In its shortest form a target climbs only through real folders, so no chain of links adds up to a way out.
      await symlink(path.relative(path.dirname(file), resolved) || '.', file);
    }
    return warnings;
  }

  async #place(name: string, size: number): Promise<string> {
    const file = this.pathOf(name);
    this.tally.add(size);
    await mkdir(path.dirname(file), { recursive: true });
    return file;
  }
}

export interface FileFacts {
  size: number;
  mode: number;
}

export function writesThrough(link: string): HarnessError {
  return new HarnessError(
    'bad_package',
    `is refused: an entry is written through ${link}, and so could leave the folder.`,
  );
}

/** Of a mode, only "may be run" is kept: never set-user-id. */
function plain(mode: number): number {
  return mode & 0o111 ? 0o755 : 0o644;
}
