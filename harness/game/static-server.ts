import { createReadStream } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape as unescapeUrl } from 'node:querystring';
import { pipeline } from 'node:stream/promises';
import { contentType } from 'mime-types';
import parseRange from 'range-parser';
import { type Contents, contentsOf } from '../support/versions.ts';
import { mayNeedIsolation } from './isolation.ts';
import { listen, refuse } from './loopback.ts';
import type { Site } from './site.ts';

const HEADERS = { 'Cache-Control': 'no-cache', 'Accept-Ranges': 'bytes' };
/** Unlike COOP and COEP, this grants isolation without refusing other origins' frames, popups and assets. */
const ISOLATION = ['Document-Isolation-Policy', 'isolate-and-credentialless'] as const;

export interface StaticServer {
  /** The URL of the site's root, ending in a slash. */
  readonly url: string;
  /** The file that one of its URLs stands for. */
  fileAt(url: string): string | undefined;
  close(): Promise<void>;
}

/** Serves a site on a free loopback port, under `base`. `onSend` hears of each file before any of it is sent. */
export async function serveSite(site: Site, base: string, onSend: (sent: Contents) => void): Promise<StaticServer> {
  const isolated = mayNeedIsolation(site);
  const { origin, hosts, close } = await listen(answer);
  const home = new URL(`/${base}/`.replace(/\/+/g, '/'), origin);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405, 'only files are served');
    const url = new URL(home.origin + request.url);
    const wanted = pathUnder(home, url);
    if (wanted === undefined) return refuse(response, 404, `the game is served under ${home.pathname}`);

    const found = site.find(wanted);
    if (found.kind === 'missing') return refuse(response, 404, found.why);
    if (found.kind === 'folder') {
      response.writeHead(301, { Location: `${url.pathname.replace(/^\/+/, '/')}/${url.search}` }).end();
      return;
    }
    const contents = await contentsOf(found.file);
    if (!contents) return refuse(response, 404);
    if (request.method === 'GET') onSend(contents);
    response.setHeader('Content-Type', contentType(found.name.replace(/.*\./, '.')) || 'application/octet-stream');
    if (isolated) response.setHeader(...ISOLATION);
    if (found.encoding) response.setHeader('Content-Encoding', found.encoding);
    // A part of a compressed stream cannot be unpacked.
    await send(contents, found.encoding ? undefined : request.headers.range, response);
  }

  return {
    url: home.href,
    fileAt(address) {
      const url = URL.canParse(address) ? new URL(address) : undefined;
      const wanted = url && hosts.includes(url.host) ? pathUnder(home, url) : undefined;
      const found = wanted === undefined ? undefined : site.find(wanted);
      return found?.kind === 'file' ? found.file : undefined;
    },
    close,
  };
}

function pathUnder(home: URL, url: URL): string | undefined {
  return url.pathname.startsWith(home.pathname) ? unescapeUrl(url.pathname.slice(home.pathname.length)) : undefined;
}

async function send(
  { file, size, bytes }: Contents,
  asked: string | undefined,
  response: ServerResponse,
): Promise<void> {
  const length = bytes?.length ?? size;
  const ranges = asked ? parseRange(length, asked, { combine: true }) : undefined;
  if (ranges === -1) {
    response.setHeader('Content-Range', `bytes */${length}`);
    return refuse(response, 416);
  }
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;
  const { start, end } = range ?? { start: 0, end: length - 1 };
  if (range) response.setHeader('Content-Range', `bytes ${start}-${end}/${length}`);
  response.writeHead(range ? 206 : 200, { ...HEADERS, 'Content-Length': end - start + 1 });
  if (bytes || response.req.method === 'HEAD') response.end(bytes?.subarray(start, end + 1));
  else await pipeline(createReadStream(file, { start, end, highWaterMark: 2 ** 20 }), response);
}
