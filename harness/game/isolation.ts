// Threaded builds need cross-origin isolation, which costs every start a new browser process.
import { type Dirent, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { cached } from '../support/once.ts';
import { type Stamp, stampOf } from '../support/versions.ts';
import type { Site } from './site.ts';

/** Past these, looking would cost more than isolating does. */
const MOST_ENTRIES = 3000;
const MOST_BYTES = 20 * 2 ** 20;
const MOST_REMEMBERED = 10_000;

const PAGE = /\.x?html?$/i;
const SCRIPT = /\.[cm]?js$/i;
const PACKED = /\.(gz|br|zip|unityweb)$/i;
/** Threaded WebAssembly shows in the script that starts it. */
const SHARED_MEMORY = /SharedArrayBuffer|crossOriginIsolated|Atomics|shared["']?: ?(true|!0|1)/;
/** Signs of code that lies where this does not look. */
const ELSEWHERE_IN_PAGE = /node_modules|https?:|["']\/\//;
const ELSEWHERE_IN_SCRIPT = /(from|import\(?|importScripts\() ?["'`](https?:|\/\/|[./]*node_modules)/;

/** By the stamp of the file. */
const findings = new Map<string, boolean>();

function showsSigns(file: string, stamp: Stamp): boolean {
  if (findings.size >= MOST_REMEMBERED) findings.clear();
  return cached(findings, stamp.id, () => {
    const code = readFileSync(file, 'latin1');
    return SHARED_MEMORY.test(code) || (PAGE.test(file) ? ELSEWHERE_IN_PAGE : ELSEWHERE_IN_SCRIPT).test(code);
  });
}

/** False only for a game that plainly could not tell the difference. */
export function mayNeedIsolation(site: Site): boolean {
  const folders = [site.realRoot];
  let entries = 0;
  let bytes = 0;

  const mayNeed = (entry: Dirent, file: string): boolean => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || site.isResult(file)) return false;
    if (++entries > MOST_ENTRIES || entry.isSymbolicLink() || PACKED.test(entry.name)) return true;
    if (entry.isDirectory()) folders.push(file);
    const stamp = PAGE.test(entry.name) || SCRIPT.test(entry.name) ? stampOf(file) : undefined;
    if (!stamp) return false;
    bytes += stamp.size;
    return bytes > MOST_BYTES || showsSigns(file, stamp);
  };

  try {
    for (const folder of folders) {
      const found = readdirSync(folder, { withFileTypes: true });
      if (found.some((entry) => mayNeed(entry, path.join(folder, entry.name)))) return true;
    }
    return false;
  } catch {
    return true;
  }
}
