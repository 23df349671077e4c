import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { cached } from '../support/once.ts';
import { hashStream } from '../support/versions.ts';
import { readAsar, type Stored } from './asar.ts';
import { measureTree } from './formats/folder.ts';

/** The files of an unpacked package, by their names in it. As in Electron, `app.asar` is a folder too. */
export class Contents {
  private readonly hashes = new Map<string, Promise<string>>();

  private constructor(
    readonly root: string,
    private readonly files: Map<string, Stored>,
  ) {}

  static async of(root: string, without?: string[]): Promise<Contents> {
    const files = new Map<string, Stored>();
    for (const { name, stats } of await measureTree(root, without)) {
      const file = path.join(root, name);
      const target = stats.isSymbolicLink() ? await stat(file).catch(() => stats) : stats;
      if (!target.isFile()) continue;
      files.set(name, { path: file });
      if (!name.endsWith('.asar')) continue;
      for (const [inner, stored] of await readAsar(file, name)) {
        if (stored.range || existsSync(stored.path)) files.set(`${name}/${inner}`, stored);
      }
    }
    return new Contents(root, files);
  }

  get names(): string[] {
    return [...this.files.keys()];
  }

  has(name: string): boolean {
    return this.files.has(name);
  }

  /** The names that match, those nearest to the top first. The app's own dependencies are not searched. */
  find(pattern: RegExp): string[] {
    const found = this.names.filter((name) => pattern.test(name) && !/(^|\/)node_modules\//.test(name));
    return found.sort(topFirst);
  }

  /** The files that a path names: itself, and any whose name it ends. */
  endingWith(file: string): string[] {
    const tail = path.posix.join('/', file.replaceAll('\\', '/'));
    return this.names.filter((name) => `/${name}`.endsWith(tail)).sort(topFirst);
  }

  pathOf(name: string): string {
    return path.join(this.root, name);
  }

  text(name: string): Promise<string> {
    return text(this.read(name));
  }

  hash(name: string): Promise<string> {
    return cached(this.hashes, name, () => hashStream(this.read(name)));
  }

  read(name: string): Readable {
    const { path: file, range } = this.files.get(name) ?? { path: this.pathOf(name) };
    if (range?.size === 0) return Readable.from([]);
    return createReadStream(file, range && { start: range.start, end: range.start + range.size - 1 });
  }
}

function topFirst(a: string, b: string): number {
  return depthOf(a) - depthOf(b);
}

export function depthOf(name: string): number {
  return name.split('/').length;
}
