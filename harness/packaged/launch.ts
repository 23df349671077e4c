import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { freePort } from '../support/http.ts';
import { type OwnedProcess, ownedTempDir, spawnOwned } from '../support/process.ts';
import { playerEnvironment } from './environment.ts';
import { Family } from './family.ts';
import type { Package } from './package.ts';

export interface LaunchOptions {
  /** Chromium's own. */
  flags: string[];
  env: NodeJS.ProcessEnv;
  /** False for an app whose launcher does not hand the pipe on. */
  pipe: boolean;
  sandbox: boolean;
}

export interface LaunchedApp {
  process: OwnedProcess;
  family: Family;
  /** The debugging address that it has printed or left in its profile. Nothing says yet that this is its own. */
  announced(): Promise<URL | undefined>;
  stop(): Promise<void>;
}

/** Starts a packaged app as a new player would, with a way in for the harness. */
export async function launchApp(
  { contents, entry }: Package,
  { flags, env, pipe, sandbox }: LaunchOptions,
): Promise<LaunchedApp> {
  const home = await ownedTempDir('home');
  const profile = path.join(home.path, 'profile');
  const args = [...entry.args, ...flags, `--user-data-dir=${profile}`, '--remote-debugging-port=0'];
  // Electron takes the pipe and ignores the port. Other embedders know only the port.
  if (pipe) args.push('--remote-debugging-pipe');
  if (!sandbox) args.push('--no-sandbox');

  const app = spawnOwned(entry.external ? entry.name : contents.pathOf(entry.name), args, {
    cwd: entry.external ? home.path : path.dirname(contents.pathOf(entry.name)),
    env: {
      ...(await playerEnvironment(home.path)),
      ...(await embedderVariables(flags, sandbox)),
      ...env,
      ...entry.env,
    },
    stdio: pipe ? ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'] : ['ignore', 'pipe', 'pipe'],
  });
  const family = new Family(app.child.pid, home.path);

  return {
    process: app,
    family,
    async announced() {
      const printed = /DevTools listening on (ws:\S+)\s/.exec(app.output())?.[1];
      const [port, route] = (await readFile(path.join(profile, 'DevToolsActivePort'), 'utf8').catch(() => '')).split(
        '\n',
      );
      return URL.parse(printed ?? (route ? `ws://127.0.0.1:${port}${route}` : '')) ?? undefined;
    },
    async stop() {
      const members = await family.members();
      await app.stop(0);
      await family.kill(members);
      await home.remove();
    },
  };
}

/** Qt WebEngine and WebView2 take Chromium's flags from variables. Qt refuses port 0. */
async function embedderVariables(flags: string[], sandbox: boolean): Promise<NodeJS.ProcessEnv> {
  const plainFlags = flags.filter((flag) => !flag.includes(' ')).join(' ');
  return {
    QTWEBENGINE_REMOTE_DEBUGGING: `127.0.0.1:${await freePort()}`,
    QTWEBENGINE_CHROMIUM_FLAGS: plainFlags,
    ...(!sandbox && { QTWEBENGINE_DISABLE_SANDBOX: '1' }),
    WEBVIEW2_ADDITIONAL_BROWSER_ARGUMENTS: `${plainFlags} --remote-debugging-port=0`,
  };
}
