// A script's coverage, said of one of its source files as if the browser had run that file. A reader then needs no map.
import type { FunctionCoverage, RangeCoverage } from '../../model/coverage.ts';
import { countEveryLine, lineStarts, linesOf } from './lines.ts';
import type { Link, Part } from './origin.ts';

const DECLARED_NAME = /([\w$]+)\s*(?:<[^>]*>\s*)?(?:\(|[:=])/;

export function restate(
  functions: FunctionCoverage[],
  parts: Part[],
): { file: string; functions: FunctionCoverage[] }[] {
  const counts = parts.some((part) => 'links' in part) ? countsByOffset(functions) : new Uint32Array();
  return parts.map((part) => ({
    file: part.file,
    functions: 'shift' in part ? shifted(functions, part.shift) : followLinks(functions, counts, part.links, part.text),
  }));
}

function shifted(functions: FunctionCoverage[], by: number): FunctionCoverage[] {
  const move = (range: RangeCoverage): RangeCoverage => ({
    ...range,
    startOffset: range.startOffset + by,
    endOffset: range.endOffset + by,
  });
  return functions.map((each) => ({ ...each, ranges: each.ranges.map(move) }));
}

/** Functions and their ranges come outermost first, so the innermost has the last word. */
function countsByOffset(functions: FunctionCoverage[]): Uint32Array {
  const ranges = functions.flatMap((each) => each.ranges);
  const counts = new Uint32Array(ranges.reduce((end, range) => Math.max(end, range.endOffset), 0));
  for (const { count, startOffset, endOffset } of ranges) counts.fill(count, startOffset, endOffset);
  return counts;
}

/** A bundler reorders code, so ranges no longer nest. Each gets an entry of its own, and so does each line. */
function followLinks(
  functions: FunctionCoverage[],
  counts: Uint32Array,
  links: Link[],
  text: string,
): FunctionCoverage[] {
  const lines = linesOf(text);
  const starts = lineStarts(text);
  const offsetOf = ({ line, column }: Link): number => (starts[line] ?? text.length) + column;

  const entries = new Map<string, FunctionCoverage>();
  for (const { functionName, ranges, isBlockCoverage } of functions) {
    for (const [index, { startOffset, endOffset, count }] of ranges.entries()) {
      const [from, to] = [indexFrom(links, startOffset), indexFrom(links, endOffset)];
      const [first, last] = [links[from], links[to - 1]];
      if (!first || !last || from >= to) continue;
      const start = offsetOf(first);
      const range = { startOffset: start, endOffset: Math.max(start + 1, offsetOf(last)), count };
      const name = index === 0 && functionName ? sourceName(functionName, lines[first.line] ?? '') : '';
      entries.set(`${range.startOffset} ${range.endOffset}`, { functionName: name, ranges: [range], isBlockCoverage });
    }
  }

  const lineEntries = countEveryLine(lines, countsByLine(links, counts), linesInDeadCode(links, counts)).map(
    (count, line) => ({
      functionName: '',
      ranges: [{ startOffset: starts[line] ?? 0, endOffset: starts[line + 1] ?? text.length + 1, count }],
      isBlockCoverage: false,
    }),
  );
  return [...entries.values(), ...lineEntries];
}

/** A line goes by its first token. Its last may be mapped to what follows it in the script. */
function countsByLine(links: Link[], counts: Uint32Array): (number | undefined)[] {
  const firstColumns: number[] = [];
  const found: (number | undefined)[] = [];
  for (const { line, column } of links) firstColumns[line] = Math.min(firstColumns[line] ?? column, column);
  for (const { line, column, offset } of links) {
    if (column === firstColumns[line]) found[line] = Math.max(found[line] ?? 0, counts[offset] ?? 0);
  }
  return found;
}

/** A call that was inlined has no link. Its code lies between its neighbours', and shows whether it ran. */
function linesInDeadCode(links: Link[], counts: Uint32Array): Set<number> {
  const dead = new Set<number>();
  for (const [index, link] of links.entries()) {
    const next = links[index + 1];
    if (!next || next.line <= link.line + 1 || counts[link.offset] === 0) continue;
    if (!counts.subarray(link.offset, next.offset).includes(0)) continue;
    for (let line = link.line + 1; line < next.line; line++) dead.add(line);
  }
  return dead;
}

/** The first link at this offset of the script or after it. */
function indexFrom(links: Link[], offset: number): number {
  let [low, high] = [0, links.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((links[middle] as Link).offset < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A minifier renames functions. The source's line still has the name. */
function sourceName(name: string, line: string): string {
  return line.match(/[\w$]+/g)?.some((word) => word === name) ? name : (DECLARED_NAME.exec(line)?.[1] ?? name);
}
