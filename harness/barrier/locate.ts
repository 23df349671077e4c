import type { SourceLocation, StackFrame } from '../model/source.ts';
import type { Code, ServedCode } from '../model/stage.ts';
import { relativeTo } from '../support/files.ts';
import { contentsOf } from '../support/versions.ts';
import { shorten } from '../support/words.ts';
import { sourceMapOf } from './source-maps.ts';

const LONGEST_LINE = 200;

/** The place in the project's own files that a place in `code` came from. */
export async function locateIn(code: ServedCode, frame: StackFrame, root: string): Promise<SourceLocation> {
  const { url, line, column, text } = (await originalPlace(code, frame)) ?? { ...frame, ...code, url: code.url.href };
  const file = code.fileOf(url);
  const onDisk = file && (await contentsOf(file))?.bytes?.toString();
  const shown = linesOf(text ?? onDisk)[line - 1];
  // A dev server adds lines to the files that it serves without a map.
  const diskLine = shown ? linesOf(onDisk).lastIndexOf(shown, line - 1) + 1 : 0;
  return {
    file: file ? relativeTo(root, file) : url,
    line: diskLine || line,
    column,
    function: frame.function,
    text: shown === undefined ? undefined : excerpt(shown, column),
  };
}

/** For code that cannot be read. */
export function unlocated({ url, ...place }: StackFrame): SourceLocation {
  return { file: url, ...place };
}

async function originalPlace(code: Code, frame: StackFrame): Promise<(StackFrame & { text?: string }) | undefined> {
  const map = await sourceMapOf(code);
  if (!map || frame.line < 1) return undefined;
  const { originalPositionFor, sourceContentFor } = await import('@jridgewell/trace-mapping');
  const { source, line, column } = originalPositionFor(map, {
    line: frame.line,
    column: Math.max(0, frame.column - 1),
  });
  if (source === null) return undefined;
  return { url: source, line, column: column + 1, text: sourceContentFor(map, source) ?? undefined };
}

function linesOf(text: string | undefined): string[] {
  return text?.split(/\r?\n/) ?? [];
}

/** A minified line is a whole program, so only the part around the column is shown. */
function excerpt(line: string, column: number): string {
  const start = line.length > LONGEST_LINE ? Math.max(0, column - LONGEST_LINE / 4) : 0;
  return start > 0 ? `…${shorten(line.slice(start), LONGEST_LINE)}` : line.slice(0, LONGEST_LINE);
}
