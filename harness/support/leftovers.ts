// What must not outlive this process, and the two ways it is swept up: by an exit hook, or else by a watchdog.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { onExit } from 'signal-exit';
import { builtFile } from './package.ts';

/** The process group that `pid` leads, or a folder. */
export type Leftover = { pid: number } | { folder: string };

/** Starting Node costs a short run a tenth of its time. So a shell does the waiting, and starts it only if we die. */
const WAIT_THEN_SWEEP = 'while IFS= read -r line; do last=$line; done; printf "%s\\n" "$last" | "$@"';

const leftovers = new Set<Leftover>();
let watchdog: ChildProcess | undefined;

/** Sweeps `leftover` up however this process ends, until the returned function is called. */
export function own(leftover: Leftover): () => void {
  if (!watchdog) {
    onExit(sweepOwn);
    startWatchdog();
  }
  leftovers.add(leftover);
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
  const sweeper = [process.execPath, builtFile('watchdog.js')];
  const [command = '', ...args] =
    process.platform === 'win32' ? sweeper : ['/bin/sh', '-c', WAIT_THEN_SWEEP, 'harness-watchdog', ...sweeper];
  watchdog = spawn(command, args, {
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
}

function tellWatchdog(): void {
  watchdog?.stdin?.write(`${JSON.stringify([...leftovers])}\n`);
}
