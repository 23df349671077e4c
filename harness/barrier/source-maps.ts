import path from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import type { TraceMap } from '@jridgewell/trace-mapping';
import type { Code } from '../model/stage.ts';

export interface MappedSource {
  url: string;
  /** What the compiler read, if the map carries it. */
  text?: string;
}

const MAP_COMMENT = /\/[/*][#@] sourceMappingURL=([^\s*]+)(?:\s*\*\/)?/g;
/** Only comments may follow the one that counts: any earlier one is the text of some string or of a bundled file. */
const ONLY_COMMENTS = /^(?:\s|\/\/.*(?:\n|$))*$/;

export function isScript(name: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(name);
}

export function withoutMapComment(text: string): string {
  return text.replace(MAP_COMMENT, '');
}

/** The code's source map, whether inline or in a file. A map that is missing or broken is as good as none. */
export async function sourceMapOf({ url, text, read }: Code): Promise<TraceMap | undefined> {
  const tail = text.slice(Math.max(0, text.lastIndexOf('sourceMappingURL=') - 4));
  const [comment] = tail.matchAll(MAP_COMMENT);
  if (!comment?.[1] || comment.index > 0 || !ONLY_COMMENTS.test(tail.slice(comment[0].length))) return undefined;
  try {
    const inline = comment[1].startsWith('data:');
    const mapUrl = inline ? url : new URL(comment[1], url);
    const json = inline ? dataOf(comment[1]) : await read(mapUrl);
    const { AnyMap } = await import('@jridgewell/trace-mapping');
    return json === undefined ? undefined : new AnyMap(json, mapUrl.href);
  } catch {
    return undefined;
  }
}

export function sourcesOf(map: TraceMap): MappedSource[] {
  return map.resolvedSources.map((url, index) => ({ url, text: map.sourcesContent?.[index] ?? undefined }));
}

/** Where on disk a map's source would be, for those that no server has a say in. */
export function sourcePath(source: string, cwd: string): string | undefined {
  const [, bundled] = /^webpack:\/\/[^/]*\/(.*)/.exec(source) ?? [];
  if (bundled) return path.resolve(cwd, bundled);
  try {
    return fileURLToPath(source.replace(/%(?![\da-f]{2})/gi, '%25'));
  } catch {
    return undefined;
  }
}

/** Compilers and browsers drop a byte order mark and may change line ends. Neither makes it another version. */
export function sameText(a: string, b: string): boolean {
  const plain = (text: string): string => withoutMapComment(text).replaceAll('\r\n', '\n').trim();
  return a === b || plain(a) === plain(b);
}

function dataOf(url: string): string {
  const comma = url.indexOf(',');
  const data = url.slice(comma + 1);
  return url.slice(0, comma).endsWith(';base64') ? Buffer.from(data, 'base64').toString() : unescapeUrl(data);
}
