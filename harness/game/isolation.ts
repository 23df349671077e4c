// Threaded builds need cross-origin isolation, which costs every start a new browser process.
import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Site } from './site.ts';

/** Past these, looking would cost more than isolating does. */
const MOST_ENTRIES = 300;
const MOST_BYTES = 2 ** 20;

const CODE = /\.([cm]?js|x?html?)$/i;
const UNREADABLE_CODE = /\.(wasm|gz|br|zip|unityweb)$/i;
/** Signs of shared memory, or of code that lies where this does not look. */
const SIGNS = /SharedArrayBuffer|crossOriginIsolated|Atomics|WebAssembly|node_modules|https?:|["']\/\//;

/** False only for a small game that plainly could not tell the difference. */
export function mayNeedIsolation(site: Site): boolean {
  const folders = [site.realRoot];
  let entries = 0;
  let bytes = 0;

  const mayNeed = (entry: Dirent, file: string): boolean => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || site.isResult(file)) return false;
    if (++entries > MOST_ENTRIES || entry.isSymbolicLink() || UNREADABLE_CODE.test(entry.name)) return true;
    if (entry.isDirectory()) folders.push(file);
    if (!entry.isFile() || !CODE.test(entry.name)) return false;
    bytes += statSync(file).size;
    return bytes > MOST_BYTES || SIGNS.test(readFileSync(file, 'latin1'));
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
