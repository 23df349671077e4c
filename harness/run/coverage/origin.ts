// Which of the project's files a script is, or was made of.
import { decodedMappings, type TraceMap } from '@jridgewell/trace-mapping';
import { sourceMapOf, sourcesOf, withoutMapComment } from '../../barrier/source-maps.ts';
import { isProjectFile, looksBuilt } from '../../barrier/sources.ts';
import type { ServedCode } from '../../model/stage.ts';
import { contentsOf } from '../../support/versions.ts';
import { lineStarts, linesOf } from './lines.ts';

/** A place in a script, and the place in a file that it came from. Lines and columns count from 0. */
export interface Link {
  offset: number;
  line: number;
  column: number;
}

/** A file holds the script's very text from `shift` on, or else `links` lead to it, in the script's order. */
export type Part = { file: string; text: string } & ({ shift: number } | { links: Link[] });

export interface Origin {
  parts: Part[];
  /** Files that have a share in the script, but whose lines cannot be told. */
  untraced: string[];
}

const IS_CODE = /\.([cm]?[jt]sx?|vue|svelte|coffee|html?)$/;

export async function originOf(script: string, served: ServedCode, root: string): Promise<Origin> {
  const map = await sourceMapOf({ ...served, text: script });
  const ownFile = (url: string): string | undefined => {
    const file = served.fileOf(url);
    return file && isProjectFile(root, file) && IS_CODE.test(file) ? file : undefined;
  };
  const origin: Origin = { parts: [], untraced: [] };
  const add = async (
    file: string | undefined,
    partOf: (file: string, text: string) => Part | undefined,
  ): Promise<void> => {
    const text = file && (await contentsOf(file))?.bytes?.toString();
    if (file === undefined || text === undefined) return;
    const part = partOf(file, text);
    if (part) origin.parts.push(part);
    else origin.untraced.push(file);
  };

  if (!map) {
    await add(ownFile(served.url.href), (file, text) =>
      looksBuilt(root, file) ? undefined : unmapped(script, file, text),
    );
    return origin;
  }
  const links = linksBySource(map, script);
  for (const [index, source] of sourcesOf(map).entries()) {
    await add(ownFile(source.url), (file, text) =>
      hasSameLines(source.text ?? text, text) ? { file, text, links: links[index] ?? [] } : undefined,
    );
  }
  return origin;
}

/** A whole file, a script in a page, or a file in which a dev server has rewritten the imports. */
function unmapped(script: string, file: string, text: string): Part | undefined {
  const shift = text.indexOf(script);
  if (shift >= 0) return { file, text, shift };
  // A browser reads a page with other line ends than it has on disk.
  const inPage = text.replaceAll('\r\n', '\n').split(script);
  const firstLine = inPage.length > 1 ? linesOf(inPage[0] ?? '').length - 1 : 0;
  if (inPage.length === 1 && !hasSameLines(script, text)) return undefined;
  const starts = lineStarts(script);
  const links = linesOf(withoutMapComment(script)).flatMap((line, index) =>
    [...line.matchAll(/\w+|\S/g)].map((token) => ({
      offset: (starts[index] ?? 0) + token.index,
      line: firstLine + index,
      column: token.index,
    })),
  );
  return { file, text, links };
}

/** Servers rewrite imports within their lines. Any other difference makes it another version of the file. */
function hasSameLines(seen: string, onDisk: string): boolean {
  const [a = [], b = []] = [seen, onDisk].map((text) => linesOf(withoutMapComment(text).trimEnd()));
  const isSame = (line: string, index: number): boolean =>
    line.trim() === b[index]?.trim() || /\b(import|from)\b/.test(line);
  return a.length === b.length && a.every(isSame);
}

function linksBySource(map: TraceMap, script: string): Link[][] {
  const starts = lineStarts(script);
  const links: Link[][] = map.sources.map(() => []);
  for (const [row, segments] of decodedMappings(map).entries()) {
    for (const segment of segments) {
      if (segment.length === 1) continue;
      const [at, source, line, column] = segment;
      links[source]?.push({ offset: (starts[row] ?? 0) + at, line, column });
    }
  }
  return links;
}
