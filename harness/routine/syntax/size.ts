// A tree takes hundreds of times the memory of its text, so a large file is sized up before one is built.
import { getHeapStatistics } from 'node:v8';
import { Lexer } from 'yaml';
import { LIMITS } from '../../model/limits.ts';
import type { SourceFile } from '../../support/source-file.ts';
import type { Problems } from './problems.ts';
import { DEEPEST_NODE, TOO_DEEP, TOO_MANY_STEPS } from './tree.ts';

const SMALL_FILE = 100_000;
/** Measured, with room to spare. */
const BYTES_PER_TOKEN = 300;
/** Text with quotes, escapes or line breaks may be put together a character at a time. */
const BYTES_PER_PIECE = 40;
const LONG_TOKEN = 8;
const IN_PIECES = /["'\\\n]/;
/** A list of too many steps shows itself within so many tokens, and that is the better reason to give. */
const TOKENS_TO_TELL = 6 * LIMITS.steps;

/** YAML's lexer streams, and serves for JSON too. */
export function refuseOversized(source: SourceFile, problems: Problems): void {
  if (source.text.length < SMALL_FILE) return;
  const at = { source, start: 0, end: 0 };
  const brackets: string[] = [];
  const heap = getHeapStatistics().heap_size_limit;
  let bytes = 0;
  let tokens = 0;
  let items = 0;
  for (const token of new Lexer().lex(source.text)) {
    bytes +=
      BYTES_PER_TOKEN + (token.length > LONG_TOKEN && IN_PIECES.test(token) ? token.length * BYTES_PER_PIECE : 0);
    if (++tokens > TOKENS_TO_TELL && bytes > heap) break;
    if (token === '[' || token === '{') brackets.push(token);
    else if (token === ']' || token === '}') brackets.pop();
    else if (token === '-' || (token === ',' && brackets.at(-1) === '[')) items++;
    if (brackets.length > DEEPEST_NODE) problems.limit(at, TOO_DEEP);
    if (items > LIMITS.steps) problems.limit(at, TOO_MANY_STEPS);
  }
  if (bytes > heap) {
    const fix = 'Shorten it with "repeat", or raise --max-old-space-size in NODE_OPTIONS.';
    problems.limit(at, `Reading this would pass Node's memory limit of ${Math.round(heap / 2 ** 20)} MB. ${fix}`);
  }
}
