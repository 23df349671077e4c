import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { HarnessError } from '../support/errors.ts';
import { describeExit, spawnOwned } from '../support/process.ts';
import { toolPath } from './tools.ts';

export interface Display {
  env: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** The user's own display if there is one, and otherwise a virtual one. */
export async function openDisplay(): Promise<Display> {
  const hasOne = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (hasOne) return { env: {}, close: async () => {} };

  // It picks a free number, and writes it to this pipe once it is ready. Its only socket is one that leaves no file.
  const args = ['-displayfd', '3', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-nolisten', 'unix', '-noreset'];
  const server = spawnOwned(toolPath('Xvfb'), args, { stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  const ready = once(server.child.stdio[3] as Readable, 'data');
  const first = await Promise.race([ready, server.exited]);
  if (!Array.isArray(first))
    throw new HarnessError('browser_failed', `Xvfb ${describeExit(first)}.\n${server.output()}`);
  return { env: { DISPLAY: `:${String(first[0]).trim()}`, XDG_SESSION_TYPE: 'x11' }, close: () => server.stop() };
}
