import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { ErrorDetails } from '../model/results.ts';
import { relativeTo } from './files.ts';
import { stampOf } from './versions.ts';

export type ToolError = NonNullable<ErrorDetails['errors']>[number];

const MOST_ERRORS = 10;
/** `src/a.ts:3:9` from most tools, `src/a.ts(3,9)` from tsc, `src/a.ts (3:9)` from Rollup, `src/a.ts 3:9` from webpack. */
const PLACE = /\.[a-z]\w*(?=(?::| ?\(| )(\d+)(?:[:,]\d+)?\)?(.*))/i;
const COMPLAINT = /error|fail|cannot|could not|unexpected|expected/i;

/** The errors in a compiler's output, with the project's file and line where it names them. */
export function toolErrors(output: string, cwd: string, root: string): ToolError[] {
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .map((line) => line.trim().slice(0, 1000))
    .filter(Boolean);
  const errors = new Map<string, ToolError>();
  lines.forEach((line, index) => {
    const match = line.startsWith('at ') && errors.size > 0 ? null : PLACE.exec(line);
    const file = match && fileEnding(line.slice(0, match.index + match[0].length), cwd);
    if (!file || file.includes('node_modules')) return;
    // The message follows the place, or else stands on a line near it.
    const rest = (match[2] ?? '').replace(/^[\s:\])-]+/, '');
    const above = lines.slice(Math.max(0, index - 3), index).findLast(isComplaint);
    const below = lines.slice(index + 1, index + 5).find((each) => /^\w*Error\b/.test(each));
    const error = { file: relativeTo(root, file), line: Number(match[1]), message: rest || above || below || line };
    const key = `${error.file}:${error.line}`;
    if (!errors.has(key)) errors.set(key, error);
  });
  if (errors.size > 0) return [...errors.values()].slice(0, MOST_ERRORS);
  const message = lines.find(isComplaint) ?? lines.at(-1);
  return message ? [{ message }] : [];
}

export function describeToolError({ file, line, message }: ToolError): string {
  return file ? `${file}${line ? `:${line}` : ''}: ${message}` : message;
}

/** Not a heading such as "error during build:", nor a line of the code that threw. */
function isComplaint(line: string): boolean {
  return COMPLAINT.test(line) && !line.endsWith(':') && !/^(throw|at) /.test(line);
}

/** The longest end of `text` that names a file. Paths may hold spaces, so only the disk can tell where one starts. */
function fileEnding(text: string, cwd: string): string | undefined {
  const starts = [...text.matchAll(/^|(?<=[\s(["']|file:\/\/)/g)].map((match) => match.index);
  return starts.map((start) => path.resolve(cwd, text.slice(start))).find((file) => stampOf(file));
}
