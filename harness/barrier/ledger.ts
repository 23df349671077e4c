import type { BarrierReport } from '../model/results.ts';
import { relativeTo } from '../support/files.ts';
import { realPath, stampOf, type Version, versionOf } from '../support/versions.ts';

/**
 * - `given`: the game got these bytes, or what was made from them.
 * - `untraced`: the game got something made from some version of this file.
 * - `outdated`: the game got another version.
 * - `read`: the harness itself read these bytes.
 * - `watched`: it may have gone into the game, so a write counts.
 */
export type Use = 'given' | 'untraced' | 'outdated' | 'read' | 'watched';

interface Entry {
  use: Use;
  /** The disk at that moment. */
  version: Version;
  /** Of what arrived. */
  hash: string;
}

/** When a file arrives in several forms, the one that comes first here speaks for it. */
const WEIGHT: Use[] = ['outdated', 'given', 'untraced', 'read', 'watched'];

/** The files of one run: which bytes went in, and whether the disk still has them. */
export class Ledger {
  private readonly entries = new Map<string, Entry>();
  private readonly changed = new Set<string>();
  private startedAt = Date.now();

  constructor(
    readonly root: string,
    readonly expected: Version[],
  ) {}

  /** Forgets what a load that is being repeated was given. */
  restart(): void {
    for (const [file, { use }] of this.entries) {
      if (use === 'read') continue;
      this.entries.delete(file);
      this.changed.delete(file);
    }
    this.startedAt = Date.now();
  }

  record(use: Use, version: Version, hash = version.hash): void {
    const { file, changedAt } = version;
    const earlier = this.entries.get(file);
    // A file that loads late may have been written earlier in the run. One dated in the future is a skewed clock.
    const writtenSinceStart = changedAt > this.startedAt && changedAt <= Date.now();
    if (earlier ? earlier.version.hash !== version.hash : writtenSinceStart && use !== 'read') this.changed.add(file);
    if (earlier && WEIGHT.indexOf(earlier.use) <= WEIGHT.indexOf(use)) return;
    this.entries.set(file, { use, hash, version: earlier?.version ?? version });
  }

  /** Adds a file that the harness read earlier, when its bytes had this hash. */
  async recordRead(file: string, hash: string): Promise<void> {
    const version = await versionOf(file);
    if (version?.hash !== hash) this.changed.add(file);
    if (version) this.record('read', version, hash);
  }

  /** Root-relative names of the files that were put to this use. */
  names(use: Use): string[] {
    return this.named([...this.entries].filter(([, entry]) => entry.use === use).map(([file]) => file));
  }

  /** The expected files that have not been seen going into the run. */
  unaccounted(): Version[] {
    return this.expected.filter(({ file }) => (this.useOf(file) ?? 'watched') === 'watched');
  }

  /** `mayBeInside` says whether a file could have reached the game without leaving a trace. */
  async report(mayBeInside: (file: string) => boolean): Promise<BarrierReport> {
    const entries = [...this.entries.values()];
    const now = new Map<string, string | undefined>();
    for (const version of [...this.expected, ...entries.map((entry) => entry.version)]) {
      now.set(version.file, await this.recheck(version));
    }
    const used = entries.filter(({ use }) => use !== 'watched');
    const compared = entries.filter(({ use }) => use === 'given' || use === 'outdated');
    const matches = ({ use, hash, version }: Entry): boolean => use === 'given' && hash === now.get(version.file);
    const unaccounted = this.unaccounted().map(({ file }) => file);
    const untraced = this.expected.map(({ file }) => file).filter((file) => this.useOf(file) === 'untraced');
    const revision = used.map(({ version, hash }) => [relativeTo(this.root, version.file), hash] as const);
    return {
      revision: Object.fromEntries(revision.sort(([a], [b]) => (a < b ? -1 : 1))),
      matchesAgent: this.expected.length > 0 ? true : null,
      matchesDisk: compared.length > 0 ? compared.every(matches) : null,
      changedDuringRun: this.named([...this.changed]),
      notLoaded: this.named(unaccounted.filter((file) => !mayBeInside(file))),
      unverified: this.named([...untraced, ...unaccounted.filter(mayBeInside)]),
    };
  }

  /** The file's hash now. Notes it as changed if it has been written since `before`. */
  private async recheck(before: Version): Promise<string | undefined> {
    if (before.settled && stampOf(before.file)?.id === before.id) return before.hash;
    const now = await versionOf(before.file);
    if (now?.id !== before.id || now.hash !== before.hash) this.changed.add(before.file);
    return now?.hash;
  }

  /** A file may be expected under one name and loaded through a link under another. */
  private useOf(file: string): Use | undefined {
    const direct = this.entries.get(file);
    if (direct) return direct.use;
    const id = stampOf(file)?.id;
    const alias = [...this.entries.values()].find(({ version }) => version.id === id);
    return alias && realPath(alias.version.file) === realPath(file) ? alias.use : undefined;
  }

  private named(files: string[]): string[] {
    return files.map((file) => relativeTo(this.root, file)).sort();
  }
}
