// Whether what someone else's server sent is a given file of the project.
import { sha256 } from '../support/files.ts';
import { contentsOf, type Version, withoutBytes } from '../support/versions.ts';
import type { Use } from './ledger.ts';
import { sameText } from './source-maps.ts';
import type { Traced } from './sources.ts';
import { viteReads, viteRepeats } from './vite.ts';

export interface Arrival {
  url: URL;
  /** Its media type. */
  type: string;
  /** Absent when the browser kept none of it, or only a part. */
  bytes?: Buffer;
  fromVite: boolean;
  /** When the server started, if the harness started it. It can hold no version of a file from before then. */
  serverStartedAt?: number;
}

const IMPORT_SPECIFIER = /\b(from|import)\s*\(?\s*(["'])[^"'\n]*\2/g;
const HOT_RELOAD_CLIENT = /\/@vite\/client|refreshCSS|__bs_script__|livereload/;
const MOST_REMEMBERED = 10_000;
/** Pairs of hashes, of what Vite sent and of the file, that have been shown to belong together. */
const proven = new Set<string>();

function isText(type: string): boolean {
  return /^text\/|javascript|json|xml/.test(type);
}

export async function compareServed(file: string, arrival: Arrival): Promise<Traced | undefined> {
  const contents = await contentsOf(file);
  if (!contents) return undefined;
  const version = withoutBytes(contents);
  if (!arrival.bytes) return { use: 'untraced', version, hash: version.hash };
  const hash = sha256(arrival.bytes);
  const pair = `${hash} ${version.hash}`;
  if (hash === version.hash || proven.has(pair)) return { use: 'given', version, hash: version.hash };
  if (/\.(gz|br)$/.test(file)) return { use: 'untraced', version, hash };
  if (!isText(arrival.type) || !contents.bytes) return { use: 'outdated', version, hash };

  const use = await compareText(version, arrival, arrival.bytes.toString(), contents.bytes.toString());
  if (proven.size >= MOST_REMEMBERED) proven.clear();
  if (use === 'given') proven.add(pair);
  return { use, version, hash: use === 'given' ? version.hash : hash };
}

async function compareText(
  { file, changedAt }: Version,
  arrival: Arrival,
  arrived: string,
  onDisk: string,
): Promise<Use> {
  const { url, type, fromVite, serverStartedAt = 0 } = arrival;
  if (sameText(arrived, onDisk)) return 'given';
  if (type === 'text/html' && sameTags(withoutHotReload(arrived), onDisk)) return 'given';
  // The browser has decoded a file in some older encoding, and its bytes are lost.
  if (onDisk.includes('\uFFFD')) return 'untraced';
  if (fromVite && (await viteReads(url, onDisk))) {
    const neverCached = type === 'text/html' || changedAt < serverStartedAt;
    if (neverCached || (await viteRepeats(url, type, arrived))) return 'given';
  }
  if (type === 'text/html') return showsTextOf(arrived, onDisk) ? 'untraced' : 'outdated';
  if (fromVite) return 'outdated';
  // Some other server has compiled it, or resolved its imports, and says no more.
  const compiled = type.includes('javascript') ? !/\.[cm]?js$/.test(file) : /\.(s[ac]ss|less)$/.test(file);
  const bare = (text: string): string => text.replace(IMPORT_SPECIFIER, '$1');
  return compiled || sameText(bare(arrived), bare(onDisk)) ? 'untraced' : 'outdated';
}

/** Servers add tags to a page and fill in its templates, but leave the text and classic scripts between tags alone. */
function showsTextOf(arrived: string, onDisk: string): boolean {
  const page = squeezed(arrived);
  return onDisk
    .replace(/<(style|script[^>]*module)[^>]*>.*?<\/(style|script)>/gis, '<>')
    .split(/<[^>]*>/)
    .every((piece) => /\{\{|%\w+%/.test(piece) || page.includes(squeezed(piece)));
}

function withoutHotReload(page: string): string {
  const scripts = /(<!--[^>]*injected[^>]*-->\s*)?<script\b.*?<\/script>/gis;
  return page.replace(scripts, (script) => (HOT_RELOAD_CLIENT.test(script) ? '' : script));
}

/** But for the space between them, where the server has added lines. */
function sameTags(a: string, b: string): boolean {
  const [first, second] = [a, b].map((page) => page.replace(/>\s+</g, '><').trim());
  return first === second;
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, '');
}
