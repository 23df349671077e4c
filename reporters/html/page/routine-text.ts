import type { RunReport } from '../../../harness/model/results.ts';
import { routineCopy } from '../../../harness/model/runs.ts';
import { grouped } from '../../../harness/support/words.ts';
import { type Child, card, h } from './dom.ts';
import type { Playhead } from './playhead.ts';

const LINES_AROUND = 200;
const TOKEN = /((?<=^|\s)#.*|[\w$]+(?=:(?:\s|$))|"[^"]*"|'[^']*'|(?<![\w$.])\d[\w.%]*)/;

function tokenClass(token: string): string {
  if (token.startsWith('#')) return 'comment';
  return /^[\d"']/.test(token) ? 'literal' : 'key';
}

function coloured(line: string): Child {
  // Splitting on a group puts what it matched at the odd places.
  return line.split(TOKEN).map((part, index) => (index % 2 === 1 ? h('span', tokenClass(part), part) : part));
}

/** One file of the routine, with the failing line marked and the line of the playhead's step lit. */
function listing(run: RunReport, file: string, text: string, playhead: Playhead): HTMLElement {
  const { ok, outcome, steps } = run.result;
  const marked = outcome.span?.file === file ? outcome.span.line : undefined;
  const first = Math.max(1, (marked ?? 1) - LINES_AROUND);
  const lines = text
    .trimEnd()
    .split(/\r?\n/)
    .slice(first - 1, first + 2 * LINES_AROUND);
  const rows = lines.map((line, index) =>
    h('div', { class: 'line', 'data-line': first + index }, h('code', {}, coloured(line))),
  );
  const listed = h('div', { class: 'listing', tabindex: 0, role: 'group', 'aria-label': file }, rows);

  const row = marked === undefined ? undefined : rows[marked - first];
  row?.classList.add(ok ? 'met' : 'failing');
  if (row && !ok) row.after(h('p', 'remark', h('b', {}, `frame ${grouped(outcome.frame)}`), ' ', outcome.detail));
  if (row) requestAnimationFrame(() => listed.scrollTo(0, row.offsetTop - listed.clientHeight / 2));

  playhead.follow((frame) => {
    const step = steps.findLast(
      (each) => each.span?.file === file && each.startFrame <= frame && frame < each.endFrame,
    );
    for (const [index, each] of rows.entries()) each.classList.toggle('playing', first + index === step?.span?.line);
  });
  return listed;
}

export function routineText(run: RunReport, sources: Map<string, string>, playhead: Playhead): Child {
  const { routine, outcome } = run.result;
  const file = outcome.span?.file ?? routine.file;
  if (file === undefined) return undefined;
  const text = sources.get(routineCopy(run, file) ?? '');
  if (text !== undefined) return card('Routine', file, listing(run, file, text, playhead));
  // Diagnostics bring their own lines.
  return !run.diagnostics && outcome.codeFrame && card('Routine', file, h('pre', {}, outcome.codeFrame));
}
