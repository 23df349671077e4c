import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

const FETCH_MS = 5000;

/** Where in a project servers commonly find what they serve at their root. */
export const SERVED_FOLDERS = ['.', 'public', 'static', 'www', 'src', 'dist', 'build'];

/** Splits a page's name from its `?query` and `#hash`. */
export function splitQuery(entry: string): [page: string, query: string] {
  const [, page = '', query = ''] = /^([^?#]*)(.*)$/s.exec(entry) ?? [];
  return [page, query];
}

/** Splits a URL that may have `{port}` in it after its origin. */
export function splitUrl(url: string): [origin: string, rest: string] {
  const [, origin = '', rest = ''] = /^(\w+:\/\/[^/?#]*)(.*)$/s.exec(url) ?? [];
  return [origin, rest];
}

/** What a game's server answers at `url`, if it answers. Redirects are not followed: they could leave that server. */
export async function fetchAnswer(
  url: URL,
  accept = '*/*',
): Promise<{ ok: boolean; status: number; text: string } | undefined> {
  try {
    const signal = AbortSignal.timeout(FETCH_MS);
    const response = await fetch(url, { headers: { accept }, redirect: 'manual', signal });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch {
    return undefined;
  }
}

/** The text at `url`, if the server has it. */
export async function fetchText(url: URL, accept?: string): Promise<string | undefined> {
  const answer = await fetchAnswer(url, accept);
  return answer?.ok ? answer.text : undefined;
}

export async function freePort(): Promise<string> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return String(port);
}
