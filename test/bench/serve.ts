import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { lookup } from 'mime-types';

/** The plainest of static servers, on loopback, so that the peers pay for nothing of ours. */
export async function serveFiles(root: string) {
  const server = createServer(async (request, response) => {
    const file = path.join(root, new URL(request.url, 'http://localhost').pathname);
    const body = await readFile(file).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { 'content-type': lookup(file) || 'text/plain' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
