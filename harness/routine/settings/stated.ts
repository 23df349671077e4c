// Settings turned back into what a file would state.
import { isDeepStrictEqual } from 'node:util';
import { DEVICE_NAMES, findDevice } from '../../browser/devices.ts';
import type { Args } from '../../model/routine.ts';
import type { GameSource, Settings, Viewport } from '../../model/settings.ts';
import { relativeTo } from '../../support/files.ts';
import { splitUrl } from '../../support/http.ts';
import { atPage } from './game.ts';

/** What a routine in `folder` has to state to be played under `settings` in a project whose own are `base`. */
export function statedSettings(settings: Settings, base: Settings, folder: string): Record<string, unknown> {
  const differs = (key: string): boolean =>
    !isDeepStrictEqual(settings[key as keyof Settings], base[key as keyof Settings]);
  const { game, viewport, probes, maxWallMs: _maxWallMs, ...plain } = settings;
  return {
    // An attached page is gone by the time a saved routine runs.
    ...(differs('game') && game.kind !== 'attach' && { game: statedPage(game, base.game) ?? statedGame(game, folder) }),
    ...(differs('viewport') && statedScreen(viewport)),
    ...(differs('probes') && { probes: probes.map((file) => relativeTo(folder, file)) }),
    ...Object.fromEntries(Object.entries(plain).filter(([key]) => differs(key))),
  };
}

/** The `params` that give a routine these arguments. */
export function statedParams(args: Args): object | undefined {
  const params = Object.entries(args).map(([key, value]) => [key, { type: typeof value, default: value }]);
  return params.length > 0 ? Object.fromEntries(params) : undefined;
}

export function statedGame(game: GameSource, folder: string): unknown {
  const from = (file: string): string => relativeTo(folder, file) || '.';
  // A command runs in the folder of the file that states it.
  const there = (command: string, cwd: string): string =>
    cwd === folder ? command : `cd "${from(cwd)}" && ${command}`;
  switch (game.kind) {
    case 'folder':
      return { root: from(game.root), entry: game.entry };
    case 'build': {
      const sources = game.sources.length > 0 ? game.sources : [game.cwd];
      return {
        root: from(game.root),
        entry: game.entry,
        build: there(game.build, game.cwd),
        sources: sources.map(from),
      };
    }
    case 'server':
      return { command: there(game.command, game.cwd), url: game.url };
    case 'url':
      return game.url;
    case 'attach':
      return { attach: game.endpoint, nonce: game.nonce };
    case 'app':
      return { app: from(game.path) };
  }
}

/** For a game that differs from the project's by its page only. */
function statedPage(game: GameSource, base: GameSource): object | undefined {
  const entry = 'entry' in game ? game.entry : 'url' in game ? splitUrl(game.url)[1] : undefined;
  return entry !== undefined && isDeepStrictEqual(atPage(base, entry), game) ? { entry } : undefined;
}

function statedScreen({ width, height, scale, touch, userAgent }: Viewport): object {
  const devices =
    userAgent === undefined ? [] : DEVICE_NAMES.filter((name) => findDevice(name)?.userAgent === userAgent);
  const device = devices.find((name) => findDevice(name)?.width === width) ?? devices[0];
  return { device, viewport: { width, height, scale, touch } };
}
