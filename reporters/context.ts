import type { Reporter } from '../harness/model/events.ts';

/** Where a reporter may print. */
export interface Screen {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
  rows?: number;
}

export interface ReporterContext {
  /** The absolute project root. */
  root: string;
  cwd: string;
  /** The file to write, where the reporter was given one or has one by default. */
  file?: string;
  /** Standard output, or standard error when JSON has the use of that. */
  screen: Screen;
  /** The files that all of this command's reporters write, by reporter. */
  files: Record<string, string>;
}

/** The default export of a reporter's module, ours or a user's. */
export type CreateReporter = (context: ReporterContext) => Reporter | Promise<Reporter>;
