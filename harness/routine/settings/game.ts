// The `game` setting, in all its forms.

import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import type { GameSource } from '../../model/settings.ts';
import { relativeTo, resolvePath } from '../../support/files.ts';
import { splitQuery, splitUrl } from '../../support/http.ts';
import { listOf, refuse, text } from '../../support/schemas.ts';

const WEB_URL = /^https?:\/\//i;
const PAGE = /^(.*?\.x?html?)([?#].*)?$/i;
const ENTRY = 'index.html';

const stated = z
  .strictObject({
    root: text.describe('The folder to serve.'),
    entry: text.describe("The page to open, inside `root`. Alone, another page of the project's game."),
    build: text.describe('A command that writes `root`.'),
    sources: listOf(text).describe('The files, folders or globs that `build` reads.'),
    command: text.describe('A command that starts a dev server. `{port}` is a free port.'),
    url: text.describe('The address of the game.'),
    attach: text.describe("A running browser's debugging address."),
    nonce: z.string().describe('The `cdpNonce` in the query of the page to drive.'),
    app: text.describe('An installer or an executable.'),
  })
  .partial();

type Stated = z.output<typeof stated>;

const FORMS: { needs: (keyof Stated)[]; may: (keyof Stated)[] }[] = [
  { needs: ['root'], may: ['entry'] },
  { needs: ['entry'], may: [] },
  { needs: ['root', 'build'], may: ['entry', 'sources'] },
  { needs: ['url'], may: ['command'] },
  { needs: ['attach', 'nonce'], may: [] },
  { needs: ['app'], may: [] },
];

function urlProblem(url: string): string | undefined {
  const isUrl = WEB_URL.test(url) && URL.canParse(url.replaceAll('{port}', '1'));
  return isUrl ? undefined : `has an address that is not an http:// or https:// URL: ${url}`;
}

function gameProblem(game: string | Stated): string | undefined {
  if (typeof game === 'string') {
    if (/^file:/i.test(game))
      return /^file:\/\/\/(?!.*%(2f|5c|(?![\da-f]{2})))/i.test(game) ? undefined : 'is not a valid file:/// URL';
    return /^[a-z][a-z\d+.-]+:\/\/|^(localhost|127\.0\.0\.1):\d/i.test(game) ? urlProblem(game) : undefined;
  }
  const keys = Object.keys(game) as (keyof Stated)[];
  const fits = FORMS.some(
    ({ needs, may }) => needs.every((key) => key in game) && keys.every((key) => [...needs, ...may].includes(key)),
  );
  if (!fits) return 'must be {root, entry}, {root, build, sources}, {command, url}, {attach, nonce} or {app}';
  return game.url === undefined ? undefined : urlProblem(game.url);
}

export const game = z.union([text, stated]).check(refuse(gameProblem));

function fromText(game: string, folder: string): GameSource {
  if (WEB_URL.test(game)) return { kind: 'url', url: game };
  const [, page, query = ''] = PAGE.exec(game) ?? [];
  const file = /^file:/i.test(game) ? fileURLToPath(game) : resolvePath(folder, page ?? game);
  if (page === undefined) return { kind: 'folder', root: file, entry: ENTRY };
  return { kind: 'folder', root: path.dirname(file), entry: relativeTo(path.dirname(file), file) + query };
}

/** Another page of the same game, which keeps its server or its build. A bare `?query` keeps the page too. */
export function atPage(game: GameSource, entry: string): GameSource | undefined {
  if (game.kind === 'server' || game.kind === 'url') {
    const [origin, rest] = splitUrl(game.url);
    const { pathname, search, hash } = new URL(entry, `http://localhost${rest}`);
    return { ...game, url: origin + pathname + search + hash };
  }
  if (game.kind !== 'folder' && game.kind !== 'build') return undefined;
  return { ...game, entry: /^[?#]/.test(entry) ? splitQuery(game.entry)[0] + entry : plainEntry(entry) };
}

function plainEntry(entry: string): string {
  return entry.replaceAll('\\', '/').replace(/^\.?\//, '');
}

/** `folder` is that of the file that states the setting; `below` is the game that it overrides. */
export function resolveGame(value: z.output<typeof game>, folder: string, below?: GameSource): GameSource {
  if (typeof value === 'string') return fromText(value, folder);
  const otherPage = below && value.entry !== undefined && value.root === undefined && atPage(below, value.entry);
  if (otherPage) return otherPage;
  const { build, sources = [], command, url, attach, nonce = '', app } = value;
  if (app !== undefined) return { kind: 'app', path: resolvePath(folder, app) };
  if (attach !== undefined) return { kind: 'attach', endpoint: attach, nonce };
  if (url !== undefined) return command ? { kind: 'server', command, url, cwd: folder } : { kind: 'url', url };
  const root = resolvePath(folder, value.root ?? '.');
  const entry = plainEntry(value.entry ?? ENTRY);
  if (build === undefined) return { kind: 'folder', root, entry };
  return { kind: 'build', root, entry, build, sources: sources.map((each) => resolvePath(folder, each)), cwd: folder };
}

/** The file that a game in a folder starts from. */
export function pageOf(game: GameSource): string | undefined {
  return game.kind === 'folder' ? path.join(game.root, splitQuery(game.entry)[0]) : undefined;
}
