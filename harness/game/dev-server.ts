import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GameSource } from '../model/settings.ts';
import { HarnessError } from '../support/errors.ts';
import { fetchText, freePort } from '../support/http.ts';
import type { Exit } from '../support/process.ts';
import { commandFailure, runCommand } from './shell.ts';

export type ServerGame = Extract<GameSource, { kind: 'server' }>;

const START_MS = 60_000;
const POLL_MS = 25;
/** Where dev servers look for files to serve as they are. */
const SERVED_FOLDERS = ['.', 'public', 'static', 'www', 'src', 'dist'];

export interface DevServer {
  /** What stands for `{port}`. */
  readonly port: string;
  /** Absent when someone else started it, so that it may be gone or replaced by the next run. */
  readonly startedAt?: number;
  /** Why it is no longer running. */
  failure(): HarnessError | undefined;
  stop(): Promise<void>;
}

/** Starts the game's dev server and waits for it, unless this project's own server holds the port already. */
export async function startDevServer(game: ServerGame, root: string, signal: AbortSignal): Promise<DevServer> {
  const port = game.url.includes('{port}') ? await freePort() : new URL(game.url).port;
  const url = new URL(game.url.replaceAll('{port}', port));
  if (await isListening(url)) return adopt(url, game.cwd);

  const command = game.command.replaceAll('{port}', port);
  const startedAt = Date.now();
  const server = runCommand(command, game.cwd);
  let exit: Exit | undefined;
  void server.exited.then((how) => {
    exit = how;
  });
  const failure = (): HarnessError | undefined =>
    exit && commandFailure(`The dev server \`${command}\``, exit, server.output(), game.cwd, root);

  const deadline = startedAt + START_MS;
  try {
    while (!(await isListening(url))) {
      signal.throwIfAborted();
      if (exit) throw failure();
      if (Date.now() > deadline) throw silent(command, url, server.output());
      await sleep(POLL_MS);
    }
  } catch (error) {
    await server.stop();
    throw error;
  }
  return { port, startedAt, failure, stop: () => server.stop() };
}

function silent(command: string, url: URL, output: string): HarnessError {
  const message = `The dev server \`${command}\` did not answer at ${url.origin} within ${START_MS / 1000} s. Is that the address it uses?`;
  return new HarnessError('load_failed', message, { errors: [{ message: output.trim().slice(-1000) || message }] });
}

async function adopt(url: URL, cwd: string): Promise<DevServer> {
  for (const folder of SERVED_FOLDERS) {
    if (await servesFolder(url, path.join(cwd, folder))) {
      return { port: url.port, failure: () => undefined, stop: async () => {} };
    }
  }
  throw new HarnessError(
    'foreign_target',
    `Something is listening at ${url.origin} already, and it does not serve the files of ${cwd}. Stop it, or write {port} in both \`command\` and \`url\` to get a free port.`,
  );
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

async function isListening(url: URL): Promise<boolean> {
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
