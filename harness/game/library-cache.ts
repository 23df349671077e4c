// Vite appends a source map to each library that it has bundled: for Phaser, 16 MB to 8 MB of code. A player's browser
// caches that once. Ours is fresh for every run, and would spend half of each start on it.
import type { ServerResponse } from 'node:http';
import { type Loopback, listen, refuse } from './loopback.ts';

/** Its `v` changes whenever Vite bundles the library again. */
const BUNDLED_LIBRARY = /^\/[^?]*\/deps\/[^/?]+\.js\?v=[\da-f]+$/;
const INLINE_MAP = '\n//# sourceMappingURL=data:';

interface Copy {
  path: string;
  status: number;
  body: Buffer;
  isForKeeps: boolean;
}

/** Copies of one dev server's bundled libraries, without their maps. None of them is a file of the project. */
export class LibraryCache {
  /** The newest version of each library. */
  private readonly copies = new Map<string, Copy>();
  private server: Loopback | undefined;

  private constructor(private readonly origin: string) {}

  static async open(origin: string): Promise<LibraryCache> {
    const cache = new LibraryCache(origin);
    cache.server = await listen((request, response) => cache.answer(request.url ?? '', response));
    return cache;
  }

  /** Where to get the same script faster, if it is such a library. */
  readonly detour = (url: string): string | undefined => {
    const path = url.startsWith(`${this.origin}/`) ? url.slice(this.origin.length) : '';
    return BUNDLED_LIBRARY.test(path) ? this.server?.origin + path : undefined;
  };

  async close(): Promise<void> {
    await this.server?.close();
  }

  private async answer(path: string, response: ServerResponse): Promise<void> {
    if (!BUNDLED_LIBRARY.test(path)) return refuse(response, 404);
    const library = path.replace(/\?.*/, '');
    const kept = this.copies.get(library);
    const copy = kept?.path === path ? kept : await this.copy(path);
    if (copy.isForKeeps) this.copies.set(library, copy);
    response.writeHead(copy.status, { 'Content-Type': 'text/javascript', 'Cache-Control': 'no-cache' }).end(copy.body);
  }

  private async copy(path: string): Promise<Copy> {
    const original = await fetch(this.origin + path, { redirect: 'error' });
    const bytes = Buffer.from(await original.arrayBuffer());
    const map = bytes.lastIndexOf(INLINE_MAP);
    const endsWithMap = map >= 0 && [-1, bytes.length - 1].includes(bytes.indexOf('\n', map + 1));
    return {
      path,
      status: original.status,
      body: endsWithMap ? Buffer.from(bytes.subarray(0, map)) : bytes,
      isForKeeps: original.ok && (original.headers.get('cache-control') ?? '').includes('immutable'),
    };
  }
}
