import { createRequire } from 'node:module';
import type { Span } from '../model/source.ts';

const load = createRequire(import.meta.url);
const LINES_AROUND = 2;
const LONGEST_FRAME = 2000;

/** The text of a file that a user wrote, and where its lines start. */
export class SourceFile {
  readonly #lineStarts: Uint32Array;

  constructor(
    /** Relative to the project root. */
    readonly name: string,
    readonly text: string,
  ) {
    // Off the heap, which a file of blank lines would fill.
    const starts = new Uint32Array(text.length + 1);
    let lines = 1;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts[lines++] = at + 1;
    this.#lineStarts = starts.slice(0, lines);
  }

  span(start: number, end: number): Span {
    // A block ends after its last line break, which is on the next line.
    let last = end;
    while (last > start && /\s/.test(this.text.charAt(last - 1))) last--;
    const [line, column] = this.#position(start);
    const [endLine, endColumn] = this.#position(last);
    return { file: this.name, line, column, endLine, endColumn };
  }

  /** The lines around a span, with its first line marked. A minified file has none worth showing. */
  codeFrame({ line, column, endLine, endColumn = column }: Span): string | undefined {
    const startLine = Math.max(1, line - LINES_AROUND);
    const excerpt = this.text.slice(this.#lineStarts[startLine - 1], this.#lineStarts[line + 1]).trimEnd();
    if (excerpt.length > LONGEST_FRAME || excerpt === '') return undefined;
    const { codeFrameColumns } = load('@babel/code-frame') as typeof import('@babel/code-frame');
    const location = { start: { line, column }, end: { line, column: endLine === line ? endColumn : column } };
    const options = { startLine, linesAbove: LINES_AROUND, linesBelow: 1 };
    return codeFrameColumns(excerpt, location, options);
  }

  #position(offset: number): [line: number, column: number] {
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, offset - (this.#lineStarts[low] ?? 0) + 1];
  }
}
