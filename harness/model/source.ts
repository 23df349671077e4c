/** A place in a file that a user wrote. Lines and columns count from 1; `file` is relative to the project root. */
export interface Span {
  file: string;
  line: number;
  column: number;
  endLine?: number;
  endColumn?: number;
}

/** One thing that is wrong in a routine or in the settings. */
export interface Diagnostic {
  span?: Span;
  message: string;
  /** What to write instead. */
  fix?: string;
  /** The lines around the span, marked, as plain text. */
  codeFrame?: string;
}

/** A place in the game's own source, after source maps. */
export interface SourceLocation {
  file: string;
  line: number;
  column: number;
  function?: string;
  /** The text of that line, where the source could be read. */
  text?: string;
}

/** A place in a script as the browser ran it. Lines and columns count from 1. */
export interface StackFrame {
  url: string;
  line: number;
  column: number;
  function?: string;
}
