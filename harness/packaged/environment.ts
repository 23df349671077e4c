import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';

/** What a developer's shell has and a player's has not, and what would change how the app runs or where it looks. */
const NOT_A_PLAYERS =
  /^(ELECTRON_.*|NODE_.*|npm_.*|QTWEBENGINE_.*|WEBVIEW2_.*|CHROM(E|IUM)_.*|INIT_CWD|APPDIR|APPIMAGE|LD_LIBRARY_PATH|DYLD_.*)$/i;

const HOME_FOLDERS = {
  XDG_CONFIG_HOME: '.config',
  XDG_CACHE_HOME: '.cache',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  APPDATA: 'AppData/Roaming',
  LOCALAPPDATA: 'AppData/Local',
  TMPDIR: 'tmp',
  TMP: 'tmp',
  TEMP: 'tmp',
};

/** The environment of a player who has never run the app, with `home` made ready for it. */
export async function playerEnvironment(home: string): Promise<NodeJS.ProcessEnv> {
  const env: NodeJS.ProcessEnv = {};
  for (const [name, value = ''] of Object.entries(process.env)) {
    if (NOT_A_PLAYERS.test(name)) continue;
    env[name] = /^PATH$/i.test(name) ? withoutProjectTools(value) : value;
  }
  for (const [name, folder] of Object.entries(HOME_FOLDERS)) {
    env[name] = path.join(home, folder);
    await mkdir(path.join(home, folder), { recursive: true });
  }
  // The key to the real display stays in the real home.
  if (env.DISPLAY) env.XAUTHORITY ??= path.join(homedir(), '.Xauthority');
  return { ...env, HOME: home, USERPROFILE: home, CFFIXED_USER_HOME: home };
}

function withoutProjectTools(searchPath: string): string {
  const folders = searchPath.split(path.delimiter);
  return folders.filter((folder) => !folder.includes('node_modules')).join(path.delimiter);
}
