import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GameSource } from '../model/settings.ts';
import { HarnessError, loadFailed } from '../support/errors.ts';
import { fetchText, freePort, SERVED_FOLDERS, splitUrl } from '../support/http.ts';
import { LibraryCache } from './library-cache.ts';
import { commandFailure, runCommand } from './shell.ts';

export type ServerGame = Extract<GameSource, { kind: 'server' }>;

const START_MS = 60_000;
const POLL_MS = 25;
const EXIT_MS = 500;
/** How a server says that it will not start twice for one project, as Vite does, and where the first one is. */
const ALREADY_RUNNING = /(?:another|already).*?(https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\]):\d+)/i;

export interface DevServer {
  readonly origin: string;
  /** Absent when someone else started it, so that it may be gone or replaced by the next run. */
  readonly startedAt?: number;
  readonly libraries: LibraryCache;
  /** Why it no longer answers. */
  failure(): Promise<HarnessError | undefined>;
  stop(): Promise<void>;
}

/** The game's dev server: `earlier` if that is still good, else one that provably serves this project, else a new one. */
export async function findDevServer(
  game: ServerGame,
  root: string,
  earlier: DevServer | undefined,
  signal: AbortSignal,
): Promise<DevServer> {
  if (earlier && !(await earlier.failure()) && (earlier.startedAt || (await servesProject(earlier.origin, game)))) {
    return earlier;
  }
  await earlier?.stop();
  const port = game.url.includes('{port}') ? await freePort() : new URL(game.url).port;
  const { origin } = new URL(game.url.replaceAll('{port}', port));
  if (await isListening(origin)) return adopt(origin, game);
  signal.throwIfAborted();
  return start({ ...game, command: game.command.replaceAll('{port}', port) }, origin, root, signal);
}

async function start(game: ServerGame, origin: string, root: string, signal: AbortSignal): Promise<DevServer> {
  const { command, cwd } = game;
  const startedAt = Date.now();
  const server = runCommand(command, cwd);
  let exitError: HarnessError | undefined;
  const exited = server.exited.then((exit) => {
    exitError = commandFailure(`The dev server \`${command}\``, exit, server.output(), cwd, root);
  });

  try {
    while (!exitError && !(await isListening(origin))) {
      signal.throwIfAborted();
      if (Date.now() > startedAt + START_MS) throw silent(command, origin, server.output());
      await sleep(POLL_MS);
    }
  } catch (error) {
    await server.stop();
    throw error;
  }
  if (exitError) {
    const [, first] = ALREADY_RUNNING.exec(server.output()) ?? [];
    if (first && (await servesProject(first, game))) return borrowed(first);
    throw exitError;
  }

  const failure = async (): Promise<HarnessError | undefined> => {
    if (!exitError && (await isListening(origin))) return undefined;
    // Its port closes a moment before its exit is heard of.
    await Promise.race([exited, sleep(EXIT_MS)]);
    return exitError ?? gone(origin);
  };
  const libraries = await LibraryCache.open(origin);
  const stop = async (): Promise<void> => {
    await Promise.all([server.stop(), libraries.close()]);
  };
  return { origin, startedAt, libraries, failure, stop };
}

function silent(command: string, origin: string, output: string): HarnessError {
  const message = `The dev server \`${command}\` did not answer at ${origin} within ${START_MS / 1000} s. Is that the address it uses?`;
  return new HarnessError('load_failed', message, { errors: [{ message: output.trim().slice(-1000) || message }] });
}

function gone(origin: string): HarnessError {
  const message = `The dev server at ${origin} has stopped answering.`;
  return loadFailed(message);
}

async function adopt(origin: string, game: ServerGame): Promise<DevServer> {
  if (await servesProject(origin, game)) return borrowed(origin);
  throw new HarnessError(
    'foreign_target',
    `Something is listening at ${origin} already, and it does not serve the files of ${game.cwd}. Stop it, or write {port} in both \`command\` and \`url\` to get a free port.`,
  );
}

async function borrowed(origin: string): Promise<DevServer> {
  const libraries = await LibraryCache.open(origin);
  return {
    origin,
    libraries,
    failure: async () => ((await isListening(origin)) ? undefined : gone(origin)),
    stop: () => libraries.close(),
  };
}

async function servesProject(origin: string, { url, cwd }: ServerGame): Promise<boolean> {
  const page = new URL(origin + splitUrl(url)[1]);
  for (const folder of SERVED_FOLDERS) if (await servesFolder(page, path.join(cwd, folder))) return true;
  return false;
}

/** Two checkouts may hold the same files, so the only proof is a file that has existed nowhere else. */
async function servesFolder(url: URL, folder: string): Promise<boolean> {
  const name = `harness-proof-${randomUUID()}.txt`;
  const secret = randomUUID();
  try {
    await writeFile(path.join(folder, name), secret);
  } catch {
    return false;
  }
  try {
    const answers = await Promise.all([name, `/${name}`].map((each) => fetchText(new URL(each, url))));
    return answers.includes(secret);
  } finally {
    await rm(path.join(folder, name), { force: true });
  }
}

async function isListening(origin: string): Promise<boolean> {
  const url = new URL(origin);
  const port = Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
  const socket = connect({ host: url.hostname.replace(/^\[|\]$/g, ''), port });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(2000) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
