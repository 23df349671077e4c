import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

// By its own name, so that the answer is the same from the sources and from any bundle.
const manifest = createRequire(import.meta.url).resolve('game-harness/package.json');

export const VERSION: string = JSON.parse(readFileSync(manifest, 'utf8')).version;

/** The path of a file that the build wrote. */
export function builtFile(name: string): string {
  return path.join(path.dirname(manifest), 'dist', name);
}
