// A file as it was at one moment. Reads are synchronous: a trip through the thread pool costs more than they do.
import { createHash } from 'node:crypto';
import { type BigIntStats, createReadStream, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from './files.ts';

/** Larger files are streamed, never held in memory. */
const HOLD_BYTES = 32 * 2 ** 20;
/** File times are coarse, up to 2 s on FAT: a second write this soon after the first may leave the same stamp. */
const STAMP_GRAIN_MS = 2000;
const MOST_REMEMBERED = 50_000;

export interface Stamp {
  /** Differs after any write or replacement, even one that restores the bytes and the modification time. */
  id: string;
  size: number;
  /** When it was last written, renamed or touched. No program can set this. */
  changedAt: number;
  modifiedAt: number;
}

export interface Version extends Stamp {
  file: string;
  hash: string;
  /** The stamp alone vouches for the bytes. */
  settled: boolean;
}

export interface Contents extends Version {
  /** Absent for a file that is too large to hold. */
  bytes?: Buffer;
}

const settledVersions = new Map<string, Version>();

/** Undefined when there is no such file. */
export function stampOf(file: string): Stamp | undefined {
  let stats: BigIntStats;
  try {
    stats = statSync(file, { bigint: true });
  } catch {
    return undefined;
  }
  if (!stats.isFile()) return undefined;
  return {
    id: `${stats.ino}:${stats.size}:${stats.ctimeNs}`,
    size: Number(stats.size),
    changedAt: Number(stats.ctimeMs),
    modifiedAt: Number(stats.mtimeMs),
  };
}

/** The file's hash, which is computed once for as long as its stamp stays the same. */
export async function versionOf(file: string): Promise<Version | undefined> {
  const known = settledVersions.get(file);
  if (known && known.id === stampOf(file)?.id) return known;
  const contents = await contentsOf(file);
  return contents && withoutBytes(contents);
}

/** Undefined for a file that is missing or cannot be read. */
export async function hashOf(file: string): Promise<string | undefined> {
  return (await versionOf(file).catch(() => undefined))?.hash;
}

/** The file's bytes, and the hash of those very bytes. The stamp is older than both, so no write goes unseen. */
export async function contentsOf(file: string): Promise<Contents | undefined> {
  const stamp = stampOf(file);
  if (!stamp) return undefined;
  const settled = Date.now() - stamp.changedAt > STAMP_GRAIN_MS;
  try {
    const bytes = stamp.size <= HOLD_BYTES ? readFileSync(file) : undefined;
    const known = settledVersions.get(file);
    if (known?.id === stamp.id && stamp.id === stampOf(file)?.id) return { ...known, bytes };
    const hash = bytes ? sha256(bytes) : await hashStream(createReadStream(file, { highWaterMark: 2 ** 20 }));
    const version = { ...stamp, file, settled, hash };
    if (settledVersions.size >= MOST_REMEMBERED) settledVersions.clear();
    if (settled) settledVersions.set(file, version);
    return { ...version, bytes };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

export function withoutBytes({ bytes: _, ...version }: Contents): Version {
  return version;
}

/** The path with its links followed, as far as it exists. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    const folder = path.dirname(file);
    return folder === file ? file : path.join(realPath(folder), path.basename(file));
  }
}

export async function hashStream(stream: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of stream) hash.update(chunk);
  return hash.digest('hex');
}
