// Guesses the `game` setting from what a folder holds.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import type { Json } from '../model/json.ts';
import { HarnessError, messageOf } from '../support/errors.ts';
import { readUserFile } from './user-files.ts';

export interface Recognised {
  /** What was found, for people: `a Vite project`. */
  found: string;
  game: Json;
}

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const BUILT_FOLDERS = ['dist', 'build', 'out', 'www'];
/** A script that starts Vite's dev server, and the arguments that it gives. */
const VITE_SERVER = /(?:^|[&;|]\s*|npx\s+)vite(?!\S|\s+(?:build|preview|optimize)\b)([^&;|]*)/;
const OUR_OWN_FLAGS = /\s--(?:open|host|port|strictPort)\b(?:=\S+|\s+[^\s-]\S*)?/g;

async function readManifest(folder: string): Promise<Manifest> {
  const file = path.join(folder, 'package.json');
  try {
    return JSON.parse((await readUserFile(file)) ?? '{}') ?? {};
  } catch (error) {
    throw new HarnessError('usage', `${file} cannot be read: ${messageOf(error)}`);
  }
}

async function viteProject(
  folder: string,
  { scripts = {}, dependencies, devDependencies }: Manifest,
): Promise<Recognised | undefined> {
  const serve = [scripts.dev, scripts.start, scripts.serve]
    .map((script) => VITE_SERVER.exec(script ?? ''))
    .find(Boolean);
  const hasConfig = (await glob('vite.config.*', { cwd: folder })).length > 0;
  const hasPage = 'vite' in { ...dependencies, ...devDependencies } && existsSync(path.join(folder, 'index.html'));
  if (!serve && !hasConfig && !hasPage) return undefined;
  const own = (serve?.[1] ?? '').replace(OUR_OWN_FLAGS, '').trimEnd();
  const command = `vite${own} --host 127.0.0.1 --port {port} --strictPort --no-open`;
  return { found: 'a Vite project', game: { command, url: 'http://127.0.0.1:{port}/' } };
}

function builtFolder(folder: string, { scripts }: Manifest): Recognised | undefined {
  const has = (...names: string[]): boolean => existsSync(path.join(folder, ...names));
  const root = BUILT_FOLDERS.find((name) => has(name, 'index.html'));
  if (!root) return undefined;
  const found = `a built game in ${root}/`;
  if (scripts?.build) return { found, game: { root, build: 'npm run build', sources: ['.'] } };
  // With nothing to keep a copy up to date, the page that is edited is the one to test.
  return has('index.html') ? undefined : { found, game: root };
}

async function plainPage(folder: string): Promise<Recognised> {
  const ignore = ['node_modules/**', 'coverage/**'];
  const pages = (await glob(['*.html', '*/index.html'], { cwd: folder, ignore })).sort();
  const page = pages.includes('index.html') ? 'index.html' : pages.length === 1 && pages[0];
  if (page) return { found: `the page ${page}`, game: page };
  const seen =
    pages.length > 0 ? `It could be ${pages.slice(0, 5).join(' or ')}.` : 'There is no Vite project or HTML page.';
  throw new HarnessError(
    'usage',
    `Which game is in ${folder}? ${seen} Name its folder, page or URL: harness init GAME`,
  );
}

export async function recogniseGame(folder: string): Promise<Recognised> {
  const manifest = await readManifest(folder);
  return (await viteProject(folder, manifest)) ?? builtFolder(folder, manifest) ?? plainPage(folder);
}
