// Which file of a game's folder a URL stands for, if any.
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { isInside, namesIn, relativeTo } from '../support/files.ts';
import { realPath } from '../support/versions.ts';

export type Found =
  | { kind: 'file'; file: string; encoding?: string; name: string }
  | { kind: 'folder' }
  | { kind: 'missing'; why?: string };

const ENCODINGS: Record<string, string> = { '.br': 'br', '.gz': 'gzip' };
/** What engine exports leave for the browser to unpack. A game unpacks its other archives, `level.json.gz`, itself. */
const PRECOMPRESSED = /\.(m?js|wasm|data|mem|css|html|symbols\.json)\.(gz|br)$/;

export class Site {
  readonly realRoot: string;
  private readonly hidden: string[];

  /** `results` are folders that are never served. */
  constructor(
    readonly root: string,
    results: string[],
  ) {
    this.realRoot = realPath(root);
    this.hidden = results.map(realPath).filter((each) => !isInside(each, this.realRoot));
  }

  /** `wanted` is a decoded URL path, relative to the root. */
  find(wanted: string): Found {
    const parts = wanted.split('/').filter(Boolean);
    if (parts.some((part) => /[\\\0]/.test(part))) return { kind: 'missing' };
    if (hasDotPart(parts)) return { kind: 'missing', why: 'dot files are never served' };
    if (wanted === '' || wanted.endsWith('/')) parts.push('index.html');

    const file = path.join(this.root, ...parts);
    const found = this.check(file, parts);
    if (found) return found;
    for (const [suffix, encoding] of Object.entries(ENCODINGS)) {
      const packed = this.check(file + suffix, parts);
      if (packed?.kind === 'file') return { ...packed, encoding, name: path.basename(file) };
    }
    return this.misspelt(parts) ?? this.above(parts) ?? { kind: 'missing' };
  }

  /** A browser drops the `..` that would climb out of the root, so `../lib/a.js` is asked for as `lib/a.js`. */
  private above(parts: string[]): Found | undefined {
    const up = ['..', '../..', '../../..'].find((each) => existsSync(path.join(this.root, each, ...parts)));
    if (up === undefined || parts.join('/') === 'index.html') return undefined;
    const why = `${up}/${parts.join('/')} is above the served folder. To serve it, set game to {root, entry}`;
    return { kind: 'missing', why };
  }

  /** `real` has its links followed. */
  isResult(real: string): boolean {
    return this.hidden.some((each) => isInside(each, real));
  }

  private check(file: string, parts: string[]): Found | undefined {
    if (!existsSync(file)) return undefined;
    const real = realPath(file);
    const realName = relativeTo(this.realRoot, real);
    if (!isInside(this.realRoot, real)) return { kind: 'missing', why: "it is a link that leaves the game's folder" };
    if (hasDotPart(realName.split('/'))) return { kind: 'missing', why: 'dot files are never served' };
    if (this.isResult(real)) return { kind: 'missing', why: 'results are never served' };
    // macOS and Windows find a file in any letter case, but the game's web host will not.
    const misspelt = realName === parts.join('/') ? undefined : this.misspelt(parts);
    if (misspelt) return misspelt;
    if (statSync(real).isDirectory()) return { kind: 'folder' };

    const name = path.basename(file);
    if (!PRECOMPRESSED.test(name)) return { kind: 'file', file, name };
    return { kind: 'file', file, encoding: ENCODINGS[path.extname(name)], name: path.parse(name).name };
  }

  private misspelt(parts: string[]): Found | undefined {
    const actual: string[] = [];
    for (const part of parts) {
      const names = namesIn(path.join(this.root, ...actual));
      const name = names.includes(part) ? part : names.find((each) => fold(each) === fold(part));
      if (name === undefined) return undefined;
      actual.push(name);
    }
    if (actual.join('/').normalize() === parts.join('/').normalize()) return undefined;
    return { kind: 'missing', why: `the letter case differs: the file is ${actual.join('/')}` };
  }
}

/** Package managers keep packages in dot folders of node_modules, such as `.pnpm`, and Pix3 its atlas in one. */
function hasDotPart(parts: string[]): boolean {
  const isStore = (part: string, index: number): boolean =>
    index < parts.length - 1 &&
    ((parts[index - 1] === 'node_modules' && part !== '..') || (parts[index - 1] === 'assets' && part === '.atlas'));
  return parts.some((part, index) => part.startsWith('.') && !isStore(part, index));
}

function fold(name: string): string {
  return name.normalize().toLowerCase();
}
