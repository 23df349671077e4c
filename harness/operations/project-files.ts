// The hashes that an agent hands to the barrier.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import type { GameSource, Settings } from '../model/settings.ts';
import { pageOf } from '../routine/settings/game.ts';
import { kindOfPath, relativeTo } from '../support/files.ts';
import { hashOf } from '../support/versions.ts';

export interface HashedFile {
  /** Relative to the project root. */
  file: string;
  sha256: string;
}

const NOT_THE_GAME = ['**/node_modules/**', '**/design/tests/reports/**'];

/** The folders, files or globs that a game is made from. */
function placesOf(game: GameSource, root: string): string[] {
  switch (game.kind) {
    case 'folder':
      return existsSync(pageOf(game) ?? '') ? [game.root] : [];
    case 'build':
      return [game.root, ...game.sources];
    case 'app':
      return [game.path];
    default:
      // Someone else serves it, from anywhere in the project.
      return [root];
  }
}

async function filesIn(place: string, root: string): Promise<string[]> {
  const kind = kindOfPath(place);
  if (kind === 'file') return [place];
  const [cwd, pattern] = kind ? [place, '**'] : [root, relativeTo(root, place)];
  const found = await glob(pattern, { cwd, ignore: NOT_THE_GAME });
  return found.map((file) => path.resolve(cwd, file));
}

/** `files` and the files of each game, by path. Dot files, node_modules and reports are left out. */
export async function hashFiles(root: string, files: string[], settings: Settings[]): Promise<HashedFile[]> {
  const places = new Set([...files, ...settings.flatMap(({ game, probes }) => [...placesOf(game, root), ...probes])]);
  const found = await Promise.all([...places].map((place) => filesIn(place, root)));
  const hashed: HashedFile[] = [];
  for (const file of [...new Set(found.flat())].sort()) {
    const sha256 = await hashOf(file);
    // A file that cannot be read is no reason to withhold the others.
    if (sha256) hashed.push({ file: relativeTo(root, file), sha256 });
  }
  return hashed;
}
