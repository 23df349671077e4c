// How often each line of a source ran, when the script that it went into shows only some of them.

/** The start of something that runs only when it is called or chosen. */
const OPENS_CODE =
  /^\s*(export\s+)?(default\s+)?(async\s+)?((function|class|if|for|while)\b|(const|let)\s.*(=>|\bfunction\b))/;
const INNER_STATEMENT = /^\s+[\w$]/;
const CLOSES = /^\s*[)\]}]/;

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

export function lineStarts(text: string): number[] {
  return [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
}

/**
 * `known` has no count for comments, types, and whatever a bundler has folded into other lines. Those go with the code
 * around them. But a whole function or branch that is missing was left out as dead, and never ran.
 */
export function countEveryLine(lines: string[], known: (number | undefined)[], dead: Set<number>): number[] {
  const counts = lines.map(
    (line, index) => known[index] ?? (dead.has(index) && INNER_STATEMENT.test(line) ? 0 : undefined),
  );
  for (const [index, line] of lines.entries()) {
    if (counts[index] !== undefined || !OPENS_CODE.test(line)) continue;
    const end = blockEnd(lines, index);
    if (counts.slice(index, end).every((count) => count === undefined)) counts.fill(0, index, end);
  }

  const following: (number | undefined)[] = new Array(lines.length);
  for (let index = lines.length - 1; index >= 0; index--) following[index] = counts[index] ?? following[index + 1];
  let previous: number | undefined;
  return lines.map((line, index) => {
    previous = counts[index] ?? previous;
    if (counts[index] !== undefined || CLOSES.test(line)) return previous ?? 1;
    return Math.max(previous ?? 1, following[index] ?? 1);
  });
}

/** The line after the block that begins on this one, by its indentation. */
function blockEnd(lines: string[], start: number): number {
  const indentOf = (line = ''): number => line.search(/\S/);
  const depth = indentOf(lines[start]);
  let end = start + 1;
  for (let index = end; index < lines.length; index++) {
    const indent = indentOf(lines[index]);
    if (indent < 0) continue;
    if (indent < depth || (indent === depth && !CLOSES.test(lines[index] ?? ''))) break;
    end = index + 1;
  }
  return end;
}
