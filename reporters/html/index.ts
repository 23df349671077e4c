import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Reporter, Suite } from '../../harness/model/events.ts';
import { routineCopy, routineFilesOf, withPaths } from '../../harness/model/runs.ts';
import { relativeTo, writeWhole } from '../../harness/support/files.ts';
import { builtFile } from '../../harness/support/package.ts';
import type { ReporterContext } from '../context.ts';
import { tally } from '../words.ts';
import type { PageData } from './data.ts';

export const HTML_FILE = 'index.html';
const LONGEST_SOURCE = 500_000;

/** No `<` is left in it, so no text can end the block. */
function block<Kind extends keyof PageData>(kind: Kind, data: PageData[Kind]): string {
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return `<script type="application/json" data-kind="${kind}">${json}</script>\n`;
}

function urlFrom(folder: string, file: string): string {
  const relative = relativeTo(folder, file);
  // On another drive there is no relative path.
  return path.isAbsolute(relative) ? pathToFileURL(file).href : relative.split('/').map(encodeURIComponent).join('/');
}

function readCopy(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

function* page({ runs, ...head }: Suite, folder: string): Generator<string> {
  const script = readFileSync(builtFile('report-page.js'), 'utf8');
  const digest = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; img-src 'self' file: data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'`;
  const counts = tally(head.suite.counts).map(({ text }) => text);
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${counts.join(', ') || 'No runs'} · harness</title>
<style>${readFileSync(builtFile('report-style.css'), 'utf8')}</style>
<body>
<noscript>This page needs JavaScript. The same results are in results.json.</noscript>
${block('head', head)}`;

  const sources = new Set<string | undefined>();
  for (const run of runs) {
    const linked = withPaths(run, (file) => urlFrom(folder, file));
    yield block('run', linked);
    for (const file of routineFilesOf(run)) sources.add(routineCopy(run, file));
  }
  for (const name of sources) {
    const text = name && readCopy(path.join(head.suite.folder, name));
    if (name && text && text.length <= LONGEST_SOURCE) yield block('source', { name, text });
  }
  yield `<script>${script}</script>\n</html>\n`;
}

/** One page that opens from disk and asks the network for nothing. Its pictures stay beside it, as files. */
export function writeHtml(suite: Suite, file: string): Promise<void> {
  return writeWhole(file, page(suite, path.dirname(file)));
}

export default function html({ file }: Required<ReporterContext>): Reporter {
  return { onEnd: (suite) => writeHtml(suite, file) };
}
