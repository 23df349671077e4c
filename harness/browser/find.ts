import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { HarnessError } from '../support/errors.ts';
import { pathFolders, programPaths } from '../support/programs.ts';

type Env = Record<string, string | undefined>;

/** Where `harness install-browser` puts a browser that it downloads. */
export function downloadFolder(env: Env = process.env, platform = process.platform): string {
  return path.join(cacheFolder(env, platform), 'game-harness');
}

function cacheFolder(env: Env, platform: string): string {
  const home = env.HOME ?? homedir();
  if (platform === 'darwin') return path.join(home, 'Library', 'Caches');
  if (platform === 'win32') return env.LOCALAPPDATA ?? path.join(home, 'AppData', 'Local');
  return env.XDG_CACHE_HOME ?? path.join(home, '.cache');
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The paths that fit a pattern for each level below `folder`, newest version first. */
function below(folder: string, ...levels: RegExp[]): string[] {
  const [level, ...deeper] = levels;
  if (!level) return [folder];
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .filter((name) => level.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .flatMap((name) => below(path.join(folder, name), ...deeper));
}

function onPath(names: string[], env: Env, platform: string): string[] {
  return programPaths(names, pathFolders(env), platform);
}

function installed(env: Env, platform: string): string[] {
  if (platform === 'darwin') {
    const folders = ['/Applications', path.join(env.HOME ?? homedir(), 'Applications')];
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].flatMap((app) =>
      folders.map((folder) => path.join(folder, `${app}.app`, 'Contents', 'MacOS', app)),
    );
  }
  if (platform === 'win32') {
    const folders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter((each) => each !== undefined);
    const apps = [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ];
    return apps.flatMap((app) => folders.map((folder) => path.join(folder, app)));
  }
  return onPath(
    ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'],
    env,
    platform,
  );
}

/** In order of preference. The headless shell starts several times faster than a full browser, but has no window. */
function* candidates(headed: boolean, env: Env, platform: NodeJS.Platform): Generator<string> {
  const playwright = env.PLAYWRIGHT_BROWSERS_PATH ?? path.join(cacheFolder(env, platform), 'ms-playwright');
  const downloads = downloadFolder(env, platform);
  const anyName = /./;
  if (!headed) {
    const shell = /^(chrome-headless-shell|headless_shell)(\.exe)?$/;
    yield* onPath(['chromium-headless-shell', 'chrome-headless-shell'], env, platform);
    yield* below(downloads, /^chrome-headless-shell$/, anyName, anyName, shell);
    yield* below(playwright, /^chromium_headless_shell-/, anyName, shell);
  }
  yield* installed(env, platform);
  const full = platform === 'darwin' ? [/\.app$/, /^Contents$/, /^MacOS$/, anyName] : [/^chrome(\.exe)?$/];
  yield* below(downloads, /^chrome$/, anyName, anyName, ...full);
  yield* below(playwright, /^chromium-\d/, anyName, ...full);
}

export interface BrowserChoice {
  /** A path, or a program on the PATH. */
  browser?: string;
  headed?: boolean;
}

/** The browser to start: the one that was asked for, else `HARNESS_BROWSER`, else the best that is installed. */
export function findBrowser(
  { browser, headed = false }: BrowserChoice,
  env: Env = process.env,
  platform = process.platform,
): string {
  const asked = browser ?? (env.HARNESS_BROWSER || undefined);
  if (asked !== undefined) {
    const found = [path.resolve(asked), ...onPath([asked], env, platform)].find(isProgram);
    if (found) return found;
    const source = browser === undefined ? 'HARNESS_BROWSER' : '--browser';
    throw new HarnessError('no_browser', `${source} is "${asked}", which is not a program that can be run.`);
  }
  for (const candidate of candidates(headed, env, platform)) if (isProgram(candidate)) return candidate;
  const [what, flag] = headed ? ['browser with a window', ' --headed'] : ['Chrome, Chromium or Edge', ''];
  throw new HarnessError(
    'no_browser',
    `No ${what} was found. Run \`npx harness install-browser${flag}\`, or name one with --browser or HARNESS_BROWSER.`,
  );
}
