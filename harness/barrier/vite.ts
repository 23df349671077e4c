// What is particular to Vite's dev server.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { fetchText } from '../support/http.ts';
import { describeToolError, type ToolError, toolErrors } from '../support/tool-errors.ts';
import { sameText } from './source-maps.ts';

/** Vite makes this up, or serves it from its cache of dependencies. */
export function isViteOwn(url: URL): boolean {
  return /\/@(vite|id|react-refresh)\b|\/deps\/[^/]+\?(.*&)?v=/.test(url.pathname + url.search);
}

/** A module that holds only the address of a file, or a piece of a file that arrives whole elsewhere. */
export function isVitePointer(url: URL, text: string): boolean {
  const isAddress = /^export default "[^"\n]*"\s*(\/\/.*\s*)?$/.test(text) && !text.startsWith('export default "data:');
  const { searchParams } = url;
  if (isAddress) return !searchParams.has('raw') && !searchParams.has('inline');
  return ['html-proxy', 'vue', 'svelte', 'worker', 'sharedworker'].some((key) => searchParams.has(key));
}

// Vite rewrites plain scripts, styles, data and pages, and leaves no map back to the file. But it caches by URL, so a
// URL that it has never seen shows the present.

/** Whether the file that Vite reads for this URL has this text. */
export async function viteReads(url: URL, onDisk: string): Promise<boolean> {
  const page = url.pathname.endsWith('/') ? 'index.html' : '';
  const raw = await fetchText(new URL(`${page}?import&raw&harness=${randomUUID()}`, url));
  return raw !== undefined && sameText(rawText(raw), onDisk);
}

/** Whether Vite makes the same of the file now as it did for the game. */
export async function viteRepeats(url: URL, type: string, arrived: string): Promise<boolean> {
  // Plugins tell a file's kind by how its URL ends.
  const mark = `harness=${randomUUID()}&lang${path.posix.extname(url.pathname)}`;
  const own = url.search.slice(1).replace(/(^|&)t=\d+/, '');
  const fresh = await fetchText(new URL(own ? `?${own}&${mark}` : `?${mark}`, url), type);
  const unmarked = (text: string): string =>
    text
      .replaceAll(`?${mark}`, '')
      .replaceAll(`&${mark}`, '')
      .replace(/\?t=\d{13}&/g, '?')
      .replace(/[?&][tv]=[\da-f]{8,13}\b/g, '');
  return fresh !== undefined && sameText(unmarked(fresh), unmarked(arrived));
}

/** Whether this is what Vite answers for a page that it does not have: the index. */
export async function isViteFallback(url: URL, text: string): Promise<boolean> {
  if (!/(?<!\/index)\.html?$/.test(url.pathname)) return false;
  return text === (await fetchText(new URL(`${randomUUID()}.html`, url), 'text/html'));
}

/** What goes into a game without being served: the configuration, and the values of `import.meta.env`. */
export function isViteSetting(file: string): boolean {
  return /^(vite\.config\.\w+|\.env(\.local|\.development(\.local)?)?)$/.test(path.basename(file));
}

/** What the error page of a module that did not compile says. Other servers' pages are read as plain output. */
export function compileErrors(page: string, cwd: string, root: string): ToolError[] {
  const [, json] = /const error = (\{.*\})\s*$/m.exec(page) ?? [];
  if (!json) return toolErrors(page.replace(/<[^>]*>/g, '\n'), cwd, root);
  const { message, id, loc }: { message: string; id?: string; loc?: { file?: string; line: number } } =
    JSON.parse(json);
  const inMessage = toolErrors(message, cwd, root);
  if (!loc || inMessage[0]?.file) return inMessage;
  const place = { file: (loc.file ?? id)?.replace(/\?.*/, ''), line: loc.line, message: message.split('\n')[0] ?? '' };
  return toolErrors(describeToolError(place), cwd, root);
}

function rawText(module: string): string {
  const [, literal] = /^export default (".*")/.exec(module) ?? [];
  return literal ? JSON.parse(literal) : module;
}
