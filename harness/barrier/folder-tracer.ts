import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Code, ServedCode } from '../model/stage.ts';
import { HarnessError } from '../support/errors.ts';
import { isInside, relativeTo } from '../support/files.ts';
import { type Contents, contentsOf, stampOf, type Version, versionOf, withoutBytes } from '../support/versions.ts';
import { someOf } from '../support/words.ts';
import type { Tracer } from './barrier.ts';
import type { Ledger } from './ledger.ts';
import { isScript, sourceMapOf, sourcePath, sourcesOf } from './source-maps.ts';
import { compareSource, isProjectFile, isSource, isVendored, looksBuilt } from './sources.ts';

/** Files that are checked out or copied together differ this much in age, in any order. */
const SAME_AGE_MS = 1000;
const RUNS_AS_IT_IS = /\.([cm]?js|html|css|json|glsl|wgsl|frag|vert)$/i;

export interface FolderSetting {
  /** The folder that is served. */
  folder: string;
  /** Present when the harness runs the game's build: where it runs, and what it reads. */
  build?: { cwd: string; sources: string[] };
}

/** Traces a game that the harness serves itself. What is sent is known; the question is what it was built from. */
export class FolderTracer implements Tracer {
  private readonly sent = new Map<string, Version>();
  private readonly traced = new Set<string>();
  /** Built files with no map to say what is in them. */
  private readonly opaque: Version[] = [];
  private readonly built: Version[] = [];
  private readonly predated = new Set<string>();
  private hasUnmappedScript = false;
  private settling: Promise<void> = Promise.resolve();

  constructor(
    private readonly ledger: Ledger,
    private readonly setting: FolderSetting,
    private readonly fileAt: (url: string) => string | undefined,
  ) {}

  onSend(contents: Contents): void {
    const version = withoutBytes(contents);
    this.ledger.record('given', version);
    this.sent.set(version.file, version);
  }

  settle(): Promise<void> {
    this.settling = this.settling.then(() => this.traceNew());
    return this.settling;
  }

  fault(): HarnessError | undefined {
    const names = [...new Set([...this.ledger.names('outdated'), ...this.predated])];
    if (names.length === 0) return undefined;
    const fix = this.setting.build
      ? 'Check that `sources` covers it and that `build` writes to `root`.'
      : 'Build it again, or give the game `build` and `sources` so that the harness does.';
    return new HarnessError('stale_build', `The built game is older than ${someOf(names)}. ${fix}`);
  }

  mayBeInside(file: string): boolean {
    // A script without a map may have been compiled, whatever it is called and wherever it lies.
    const isServed = isInside(this.setting.folder, file);
    const needsBuilding = isSource(file) && !(isServed && RUNS_AS_IT_IS.test(file));
    return this.mayBeBuiltIn(file) || (this.hasUnmappedScript && needsBuilding);
  }

  async served(address: string): Promise<ServedCode | undefined> {
    const file = this.fileAt(address);
    const code = file && (await codeAt(file));
    return code ? { ...code, fileOf: (url) => this.sourceFile(url) } : undefined;
  }

  private async traceNew(): Promise<void> {
    // Maps can be huge. A plain folder's verdict is about the files sent, unless others are expected.
    const { build } = this.setting;
    if (!build && this.ledger.unaccounted().length === 0) return;
    for (const version of this.sent.values()) {
      if (this.traced.has(version.file)) continue;
      this.traced.add(version.file);
      await this.trace(version);
    }
    await this.accountForTheRest();
  }

  private async trace(output: Version): Promise<void> {
    if (isVendored(relativeTo(this.setting.folder, output.file))) return;
    const isCode = /\.([cm]?js|css)$/.test(output.file);
    const code = isCode ? await codeAt(output.file) : undefined;
    const map = code && (await sourceMapOf(code));
    if (map || this.isOutput(output.file)) this.built.push(output);
    if (!map) {
      this.hasUnmappedScript ||= isScript(output.file);
      if (this.isOutput(output.file) && /\.([cm]?js|wasm|pck|data)(\.gz|\.br)?$/.test(output.file)) {
        this.opaque.push(output);
      }
      return;
    }
    for (const { url, text } of sourcesOf(map)) {
      const file = this.sourceFile(url);
      const source = file && isProjectFile(this.ledger.root, file) && (await compareSource(file, text));
      if (!source) continue;
      const expected = this.isExpected(source.version.file);
      const newer = source.version.modifiedAt > output.modifiedAt + SAME_AGE_MS;
      // A plugin may rewrite a source before the map is made, so a difference alone condemns only an expected file.
      const condemned = source.use === 'outdated' ? expected || (newer && this.setting.build) : expected && newer;
      if (source.use === 'given') this.ledger.record('given', source.version);
      else this.ledger.record(condemned ? 'outdated' : 'untraced', source.version, source.hash);
    }
  }

  private async accountForTheRest(): Promise<void> {
    const { build } = this.setting;
    for (const source of this.ledger.unaccounted()) {
      const name = path.basename(source.file);
      const copy = this.built.find(
        ({ hash, file }) => hash === source.hash && path.extname(file) === path.extname(name),
      );
      if (copy) this.ledger.record('given', source);
    }
    this.predated.clear();
    const builtAt = this.built.reduce((latest, output) => Math.max(latest, output.modifiedAt), 0);
    for (const { file, modifiedAt } of this.ledger.unaccounted()) {
      const predated = !build && this.mayBeBuiltIn(file) && modifiedAt > builtAt + SAME_AGE_MS;
      if (predated) this.predated.add(relativeTo(this.ledger.root, file));
    }
    for (const file of this.opaque.length > 0 ? (build?.sources ?? []) : []) {
      const version = this.traced.has(file) ? undefined : await versionOf(file);
      this.traced.add(file);
      if (version) this.ledger.record('watched', version);
    }
  }

  private mayBeBuiltIn(file: string): boolean {
    if (this.built.length === 0 || this.isOutput(file)) return false;
    if (!isSource(file) && !this.setting.build?.sources.includes(file)) return false;
    // Maps list the scripts in a bundle, but not the pages, styles and data that were folded into it.
    return this.opaque.length > 0 || !isScript(file);
  }

  private isExpected(file: string): boolean {
    return this.ledger.expected.some((each) => each.file === file);
  }

  private isOutput(file: string): boolean {
    const { folder, build } = this.setting;
    if (build) return isInside(folder, file) && !build.sources.includes(file);
    return looksBuilt(this.ledger.root, file);
  }

  private sourceFile(url: string): string | undefined {
    const cwd = this.setting.build?.cwd ?? this.ledger.root;
    const file = sourcePath(url, cwd);
    if (!file || stampOf(file)) return file;
    // Some tools name sources from where they ran, not from where the map is.
    const parts = relativeTo(this.setting.folder, file).split('/');
    const tails = parts.map((_, index) => path.join(cwd, ...parts.slice(index))).slice(0, -1);
    return tails.find((each) => stampOf(each)) ?? file;
  }
}

async function codeAt(file: string): Promise<Code | undefined> {
  const read = async (url: URL): Promise<string | undefined> =>
    (await contentsOf(fileURLToPath(url)))?.bytes?.toString();
  const url = pathToFileURL(file);
  const text = /\.(gz|br)$/.test(file) ? undefined : await read(url);
  return text === undefined ? undefined : { url, text, read };
}
