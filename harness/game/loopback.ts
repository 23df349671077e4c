import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../support/errors.ts';

export interface Loopback {
  readonly origin: string;
  /** The names that it answers to, with the port. */
  readonly hosts: string[];
  close(): Promise<void>;
}

/** A server on a free port of this machine only. */
export async function listen(
  answer: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): Promise<Loopback> {
  const server = createServer((request, response) => {
    // Any other name is some web page that has pointed its own domain at this machine.
    if (!hosts.includes(request.headers.host ?? '')) return refuse(response, 403);
    answer(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else refuse(response, 500, messageOf(error));
    });
  });
  // A frozen game may stay silent for long, and a request must never race the closing of its connection.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const hosts = [`127.0.0.1:${port}`, `localhost:${port}`];

  const close = async (): Promise<void> => {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  };
  return { origin: `http://${hosts[0]}`, hosts, close };
}

/** The reason goes in the status line, which is all that the browser reports of a failed load. */
export function refuse(response: ServerResponse, status: number, why?: string): void {
  const text = why ? `${STATUS_CODES[status]}: ${why}` : `${STATUS_CODES[status]}`;
  const statusLine = text.replace(/[^ -~]+/g, (others) => encodeURIComponent(others));
  response.removeHeader('Content-Encoding');
  response.writeHead(status, statusLine, { 'Content-Type': 'text/plain; charset=utf-8' }).end(text);
}
