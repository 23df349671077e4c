// The plainer cards of a run. Each gives nothing when it has nothing to say.
import type { RunReport, RunResult } from '../../../harness/model/results.ts';
import type { SourceLocation } from '../../../harness/model/source.ts';
import { grouped } from '../../../harness/support/words.ts';
import { placeOf } from '../../words.ts';
import { type Child, card, drawer, h, jsonText, table } from './dom.ts';
import { badge } from './status.ts';

const code = (text: string | undefined): HTMLElement => h('code', {}, text);
const dim = (text: string | undefined): HTMLElement => h('span', 'dim', text);
const shortHash = (hash: string): HTMLElement => h('code', { class: 'dim', title: hash }, hash.slice(0, 16));

function sourceLine(source: SourceLocation | undefined): Child {
  if (!source) return undefined;
  const place = `${placeOf(source)}:${source.column}${source.function ? ` in ${source.function}` : ''}`;
  const line = h('div', { class: 'line failing', 'data-line': source.line }, code(source.text?.trim()));
  return [h('p', 'place', place), source.text !== undefined && h('div', 'listing', line)];
}

/** Why a run could not be judged. */
export function problems({ error, message, diagnostics = [], differing = [], errors = [] }: RunReport): Child {
  if (!error) return undefined;
  const entries = diagnostics.map(({ span, message, codeFrame, fix }) => {
    const place = span && h('p', 'place', placeOf(span));
    return h(
      'div',
      'entry',
      h('p', 'message', message),
      place,
      codeFrame && h('pre', {}, codeFrame),
      fix && h('p', {}, fix),
    );
  });
  const rows = [
    ...differing.map((file) => [
      code(file.path),
      shortHash(file.agentHash),
      shortHash(file.diskHash ?? 'no such file'),
    ]),
    ...errors.map((each) => [code(placeOf(each)), each.message]),
  ];
  const story = entries.length > 0 ? entries : h('div', 'entry', h('p', 'message', message));
  return card('Why there is no verdict', code(error), story, rows.length > 0 && table(rows));
}

export function gameErrors({ newErrors, outcome, metrics }: RunResult): Child {
  if (outcome.kind === 'hang')
    return outcome.source && card('Where it is stuck', '', h('div', 'entry', sourceLine(outcome.source)));
  if (newErrors.length === 0) return undefined;
  const entries = newErrors.map(({ kind, frame, message, source, stack = [], ignored, url }) => {
    const calls = stack.map((call) => `at ${call.function || '(anonymous)'} ${call.url}:${call.line}:${call.column}`);
    return h(
      'div',
      'entry',
      h('p', 'message', message),
      h(
        'p',
        'dim',
        [kind, `frame ${grouped(frame)}`, !source && url, ignored && 'ignored'].filter(Boolean).join(' · '),
      ),
      sourceLine(source),
      calls.length > 0 && h('details', {}, h('summary', {}, 'Stack'), h('pre', {}, calls.join('\n'))),
    );
  });
  return card('Errors', grouped(Math.max(metrics.newErrors, newErrors.length)), entries);
}

export function expectations({ expectations, visual }: RunResult): Child {
  const pictures = visual.map(({ name, status }) => ({
    ok: status === 'match',
    label: `picture ${name}`,
    detail: status,
  }));
  const all = [...expectations, ...pictures];
  const rows = all.map(({ ok, label, detail }) => [badge(ok ? 'pass' : 'fail'), code(label), dim(detail)]);
  return all.length > 0 && card('Checks', `${all.filter(({ ok }) => ok).length} of ${all.length} hold`, table(rows));
}

export function state({ game }: RunResult): Child {
  if (game.snapshot === null) return undefined;
  const rows = Object.entries(game.changed).map(([path, [before, after]]) => {
    return [code(path), h('code', {}, dim(`${jsonText(before)} → `), jsonText(after))];
  });
  const snapshot = h(
    'details',
    'entry',
    h('summary', {}, 'Last snapshot'),
    h('pre', {}, JSON.stringify(game.snapshot, null, 2)),
  );
  return card('State', 'since frame 0', rows.length > 0 && table(rows), snapshot);
}

export function caveats({ result, retried = [] }: RunReport): Child {
  const rows = [
    ...retried.map(({ verdict, reportPath }, index) => [h('a', { href: reportPath }, `try ${index + 1}`), verdict]),
    ...result.determinism.leaks.map(({ kind, detail, frame }) => [
      dim('not exact'),
      `${kind}: ${detail} (frame ${frame})`,
    ]),
    ...result.warnings.map((warning) => [dim('warning'), warning]),
  ];
  return rows.length > 0 && card('Caveats', rows.length, table(rows));
}

export function screenshots({ screenshots }: RunResult): Child {
  const figures = screenshots
    .filter(({ name }) => name !== 'final')
    .map(({ name, frame, path }) => {
      const picture = h('a', { href: path }, h('img', { src: path, alt: name, loading: 'lazy' }));
      return h('figure', {}, picture, h('figcaption', {}, `${name} · frame ${grouped(frame)}`));
    });
  return figures.length > 0 && card('Screenshots', figures.length, h('div', 'gallery', figures));
}

export function consoleLines({ logs }: RunResult): Child {
  const rows = (): Child[][] =>
    logs.map(({ frame, level, text }) => [dim(grouped(frame)), h('span', level, level), code(text)]);
  return logs.length > 0 && drawer('Console', `the last ${grouped(logs.length)}`, () => table(rows()));
}

export function files({ revision, matchesDisk, changedDuringRun, notLoaded, unverified }: RunReport): Child {
  const changed = new Set(changedDuringRun);
  const rows = (): Child[][] => [
    ...Object.entries(revision).map(([file, hash]) => [
      code(file),
      shortHash(hash),
      changed.has(file) && 'changed during the run',
    ]),
    ...notLoaded.map((file) => [code(file), '', 'expected, never loaded']),
    ...unverified.map((file) => [code(file), '', 'expected, not traced']),
  ];
  const count = Object.keys(revision).length;
  const proof =
    matchesDisk === null ? 'not compared with the disk' : `${matchesDisk ? 'the same as' : 'not as'} on disk`;
  return count > 0 && drawer('Verified files', `${grouped(count)}, ${proof}`, () => table(rows()));
}
