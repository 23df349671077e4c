// Puppeteer's connection and transports without its page layer, which would resume new workers before our probe is in
// them, and which needs browser features that packaged apps do not have.
import type { Readable, Writable } from 'node:stream';
import { Connection } from 'puppeteer-core/internal/cdp/Connection.js';
import { PipeTransport } from 'puppeteer-core/internal/node/PipeTransport.js';

export type { Protocol } from 'puppeteer-core';
export { CDPSession, CDPSessionEvent } from 'puppeteer-core/internal/api/CDPSession.js';
export { Connection };

/** No call has a timeout of its own: a run may be long, and its watchdog knows when it has hung. */
const NO_TIMEOUT = 0;

/** Over the pipes of a process that was started with `--remote-debugging-pipe`: its descriptors 3 and 4. */
export function connectPipe(toBrowser: Writable, fromBrowser: Readable): Connection {
  return new Connection('', new PipeTransport(toBrowser, fromBrowser), 0, NO_TIMEOUT);
}

export async function connectSocket(url: string): Promise<Connection> {
  const { NodeWebSocketTransport } = await import('puppeteer-core/internal/node/NodeWebSocketTransport.js');
  return new Connection(url, await NodeWebSocketTransport.create(url), 0, NO_TIMEOUT);
}

/** For a call whose target may be gone by now, which is as good as done. */
export function ignore(): undefined {
  return undefined;
}
