// What must not outlive this process, and the two ways it is swept up: by an exit hook, or else by a watchdog.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { onExit } from 'signal-exit';
import { builtFile } from './package.ts';

/** The process group that `pid` leads, or a folder. */
export type Leftover = { pid: number } | { folder: string };

/** A run that ends sooner than this never pays for starting the watchdog. */
const WATCHDOG_DELAY_MS = 1000;

const leftovers = new Set<Leftover>();
let watchdog: ChildProcess | undefined;
let hooked = false;

/** Sweeps `leftover` up however this process ends, until the returned function is called. */
export function own(leftover: Leftover, watch: 'now' | 'soon'): () => void {
  if (!hooked) {
    hooked = true;
    onExit(sweepOwn);
    setTimeout(startWatchdog, WATCHDOG_DELAY_MS).unref();
  }
  leftovers.add(leftover);
  if (watch === 'now') startWatchdog();
  tellWatchdog();
  return () => {
    if (leftovers.delete(leftover)) tellWatchdog();
  };
}

/** Processes first, so that nothing is writing to the folders any more. */
export function sweep(all: Leftover[]): void {
  for (const each of all) if ('pid' in each) signalGroup(each.pid, 'SIGKILL');
  for (const each of all) if ('folder' in each) removeFolder(each.folder);
}

export function signalGroup(pid: number, signal: 'SIGTERM' | 'SIGKILL'): void {
  if (process.platform === 'win32') {
    // Windows has no polite way to end a console program.
    spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // The group is empty already.
  }
}

function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5, retryDelay: 20 });
  } catch {
    // On the way out there is nobody left to tell.
  }
}

function sweepOwn(): void {
  sweep([...leftovers]);
  leftovers.clear();
  // Ended here, it cannot act later on an id that the system has given to someone else.
  watchdog?.kill('SIGKILL');
}

function startWatchdog(): void {
  if (watchdog) return;
  watchdog = spawn(process.execPath, [builtFile('watchdog.js')], {
    cwd: tmpdir(),
    env: { ...process.env, NODE_OPTIONS: '' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  // Without a watchdog, only the clean-up after SIGKILL is lost.
  watchdog.on('error', () => {});
  watchdog.stdin?.on('error', () => {});
  watchdog.unref();
  tellWatchdog();
}

function tellWatchdog(): void {
  watchdog?.stdin?.write(`${JSON.stringify([...leftovers])}\n`);
}
