import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { own, signalGroup } from './leftovers.ts';

const OUTPUT_TAIL_CHARS = 32_000;
const GRACE_MS = 2000;
/** How long output may trail an exit: a grandchild that left the group can hold the pipes open for ever. */
const DRAIN_MS = 100;

export type OwnedOptions = Pick<SpawnOptions, 'cwd' | 'env' | 'shell' | 'stdio'>;

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Why it could not be started. */
  error?: Error;
}

export interface OwnedProcess {
  readonly child: ChildProcess;
  /** Settles once it has ended and the rest of its group has been killed. Never rejects. */
  readonly exited: Promise<Exit>;
  /** The newest part of what it wrote to standard output and error, without colours. */
  output(): string;
  /** Asks the group to end, and kills it after `graceMs`. With 0 it is killed at once. */
  stop(graceMs?: number): Promise<void>;
}

export interface OwnedFolder {
  readonly path: string;
  remove(): Promise<void>;
}

/** Starts a child that never outlives this process, and nor do its own children. */
export function spawnOwned(command: string, args: string[], options: OwnedOptions = {}): OwnedProcess {
  const child = spawn(command, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    ...options,
    // A group of its own, except on Windows, where this would open a console.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const { pid } = child;
  const disown = pid === undefined ? undefined : own({ pid });
  const output = keepTail(child);
  const drained = new Promise((resolve) => child.once('close', resolve));
  let running = pid !== undefined;
  let graceEndsAt = 0;

  const send = (signal: 'SIGTERM' | 'SIGKILL'): void => {
    if (running && pid !== undefined) signalGroup(pid, signal);
  };

  const exited = new Promise<Exit>((resolve) => {
    child.on('error', (error) => resolve({ code: null, signal: null, error }));
    child.once('exit', async (code, signal) => {
      // A shell ends at once when asked. The program that it ran still needs its grace, to remove its lock files.
      const graceLeft = options.shell ? graceEndsAt - Date.now() : 0;
      if (graceLeft > 0) await Promise.race([drained, sleep(graceLeft, undefined, { ref: false })]);
      send('SIGKILL');
      running = false;
      disown?.();
      await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
      for (const stream of child.stdio) stream?.destroy();
      resolve({ code, signal });
    });
  });

  const stop = async (graceMs = GRACE_MS): Promise<void> => {
    graceEndsAt = Date.now() + graceMs;
    send(graceMs > 0 ? 'SIGTERM' : 'SIGKILL');
    const escalation = setTimeout(send, graceMs, 'SIGKILL');
    await exited;
    clearTimeout(escalation);
  };

  return { child, exited, output, stop };
}

/** How a child ended, to follow its name in a sentence. */
export function describeExit({ code, signal, error }: Exit): string {
  if (error) return `could not be started (${error.message})`;
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

/** A new temporary folder that never outlives this process. */
export async function ownedTempDir(purpose = 'tmp'): Promise<OwnedFolder> {
  const folder = await mkdtemp(path.join(tmpdir(), `harness-${purpose}-`));
  const disown = own({ folder });
  return {
    path: folder,
    async remove() {
      await rm(folder, { recursive: true, force: true, maxRetries: 5, retryDelay: 20 });
      disown();
    },
  };
}

function keepTail(child: ChildProcess): () => string {
  let tail = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      tail = (tail + text).slice(-OUTPUT_TAIL_CHARS);
    });
  }
  return () => stripVTControlCharacters(tail);
}
