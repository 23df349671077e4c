// Why a run ended as it did, as lines of text: the terminal colours them, JUnit and GitHub take them plain.

import type { GameError } from '../harness/model/journal.ts';
import type { AuditFinding, RunReport, RunResult, VisualCheck } from '../harness/model/results.ts';
import type { Diagnostic, SourceLocation } from '../harness/model/source.ts';
import { counted, grouped, shorten } from '../harness/support/words.ts';
import { beyondVerdict, cut, placeOf, printable } from './words.ts';

export type Tone = 'plain' | 'dim' | 'bad' | 'good' | 'warn' | 'place';

export interface Line {
  tone: Tone;
  /** Safe to print. */
  text: string;
}

/** Lines that belong together. */
export type Paragraph = Line[];

/** How to show an absolute path. */
export type ShowPath = (file: string) => string;

const MOST_LISTED = 8;
const MOST_LINES = 40;
const MOST_COLUMNS = 400;

function lines(tone: Tone, text: string | undefined): Line[] {
  if (!text) return [];
  const all = printable(text).split('\n');
  return some(all, (line) => [{ tone, text: cut(line, MOST_COLUMNS) }], MOST_LINES);
}

function some<T>(items: T[], describe: (item: T) => Line[], most = MOST_LISTED): Line[] {
  const shown = items.slice(0, most).flatMap(describe);
  return items.length > most ? [...shown, { tone: 'dim', text: `… and ${grouped(items.length - most)} more` }] : shown;
}

function codeFrame(frame: string | undefined): Line[] {
  const isMarked = (line: string): boolean => /^(>|\s*\|\s*\^)/.test(line);
  return lines('dim', frame).map((line) => (isMarked(line.text) ? { ...line, tone: 'plain' } : line));
}

function diagnostic({ span, message, fix, codeFrame: frame }: Diagnostic): Paragraph {
  return [
    ...lines('place', span && placeOf(span)),
    ...lines('bad', message),
    ...codeFrame(frame),
    ...lines('good', fix),
  ];
}

function gameSource(source: SourceLocation | undefined): Line[] {
  if (!source) return [];
  const place = `${placeOf(source)}:${source.column}${source.function ? ` in ${source.function}` : ''}`;
  return [
    ...lines('place', place),
    ...lines('plain', source.text && `> ${source.line} | ${shorten(source.text, 160)}`),
  ];
}

function cause(report: RunReport): Paragraph[] {
  const { outcome, verdict } = report.result;
  const [first, ...others] = report.diagnostics ?? [];
  if (first) {
    const isTold = others.length === 0 && verdict.includes(first.message);
    return [{ codeFrame: outcome.codeFrame, ...first, ...(isTold && { message: '' }) }, ...others].map(diagnostic);
  }
  const place = outcome.span && `${placeOf(outcome.span)}, frame ${grouped(outcome.frame)}`;
  return [
    lines('bad', beyondVerdict(report)),
    [...lines('place', place), ...codeFrame(outcome.codeFrame)],
    gameSource(outcome.source),
  ];
}

function barrier({ differing = [], errors = [], changedDuringRun }: RunReport): Paragraph {
  const short = (hash: string | null): string => hash?.slice(0, 12) ?? 'no such file';
  return [
    ...some(differing, (file) => {
      return lines('bad', `${file.path}: expected ${short(file.agentHash)}, on disk ${short(file.diskHash)}`);
    }),
    ...some(errors, (error) => lines('bad', [placeOf(error), error.message].filter(Boolean).join(': '))),
    ...some(changedDuringRun, (file) => lines('bad', `changed during the run: ${file}`)),
  ];
}

function expectations({ expectations }: RunResult): Paragraph {
  if (expectations.length < 2 || expectations.every((each) => each.ok)) return [];
  return expectations.flatMap(({ ok, label, detail, span }) => {
    return ok ? lines('dim', `✓ ${label}`) : lines('bad', `✗ ${label}: ${detail}${span ? ` (${placeOf(span)})` : ''}`);
  });
}

function gameErrors({ newErrors, outcome, metrics }: RunResult): Paragraph {
  const isTold = (error: GameError): boolean => error.frame === outcome.frame && outcome.detail.includes(error.message);
  const others = newErrors.filter((error) => !error.ignored && !isTold(error));
  const listed = some(others, ({ frame, message, source }) => {
    return lines('bad', `error on frame ${frame}: ${shorten(message, 200)}${source ? ` (${placeOf(source)})` : ''}`);
  });
  const total = `${grouped(metrics.newErrors)} errors in all`;
  return metrics.newErrors > newErrors.length ? [...listed, ...lines('dim', total)] : listed;
}

function picture(check: VisualCheck, verdict: string, show: ShowPath): Paragraph {
  const sides = (['expected', 'actual', 'diff'] as const).flatMap((side) => {
    const file = check[side];
    return lines('dim', file && `  ${side.padEnd(8)}  ${show(file)}`);
  });
  const what = verdict.includes(check.detail) ? `the pictures of "${check.name}"` : check.detail;
  return [...lines('bad', `✗ frame ${grouped(check.frame)}: ${what}`), ...sides];
}

function shrunkRoutine({ monkey }: RunResult, show: ShowPath): Paragraph {
  if (!monkey?.shrunk) return [];
  const { path, text, steps, reproduces } = monkey.shrunk;
  const found = `The monkey found it in ${counted(monkey.moves, 'move')} with seed ${monkey.seed}.`;
  const advice = reproduces
    ? lines('good', `${found} It takes ${counted(steps, 'step')}: harness run ${show(path)}`)
    : lines('warn', `${found} Played again, its moves did not show it: ${show(path)}`);
  return [...advice, ...lines('plain', text.trimEnd().replace(/^/gm, '  '))];
}

function stateChanges({ game }: RunResult): Paragraph {
  const value = (json: unknown): string => shorten(JSON.stringify(json) ?? 'nothing', 40);
  const changes = some(Object.entries(game.changed), ([name, [before, after]]) => {
    return lines('dim', `  ${name}: ${value(before)} → ${value(after)}`);
  });
  return changes.length > 0 ? [...lines('dim', 'State since frame 0'), ...changes] : [];
}

const FINDINGS: Record<AuditFinding['status'], [mark: string, tone: Tone]> = {
  ok: ['✓', 'dim'],
  failed: ['✗', 'bad'],
  error: ['✗', 'bad'],
  differs: ['!', 'warn'],
  skipped: ['-', 'dim'],
};

function finding({ check, status, detail }: AuditFinding): Line[] {
  const [mark, tone] = FINDINGS[status];
  return lines(tone, `${mark} ${check.padEnd(10)}  ${status === 'skipped' ? 'skipped: ' : ''}${shorten(detail, 300)}`);
}

/** What qualifies a verdict, green or red. */
export function caveats(report: RunReport): Paragraph {
  const { determinism, warnings, newErrors, audit = [] } = report.result;
  const warn = (text: string): Line[] => lines('warn', shorten(text, 300));
  return [
    ...audit.flatMap(finding),
    ...some(report.retried ?? [], ({ verdict }) => warn(`an earlier try: ${verdict}`)),
    ...some(determinism.leaks, (leak) => warn(`not exact from frame ${leak.frame}: ${leak.kind}, ${leak.detail}`)),
    ...some(report.notLoaded, (file) => warn(`expected, but never loaded: ${file}`)),
    ...some(report.unverified, (file) => warn(`expected, but not traced: ${file}`)),
    ...some(warnings, (warning) => warn(`warning: ${warning}`)),
    ...some(
      newErrors.filter((error) => error.ignored),
      (error) => lines('dim', `ignored on frame ${error.frame}: ${shorten(error.message, 200)}`),
      3,
    ),
  ];
}

/** The files to look at. */
export function evidence({ result, reportPath }: RunReport, show: ShowPath): Paragraph {
  const row = (label: string, text: string): Line[] => lines('dim', `${label.padEnd(10)}  ${text}`);
  const finalFirst = result.screenshots.toSorted((a, b) => Number(b.name === 'final') - Number(a.name === 'final'));
  return [
    ...some(finalFirst, (shot) => row('screenshot', show(shot.path))),
    ...(result.control?.reportPath ? row('control', show(result.control.reportPath)) : []),
    ...(reportPath ? row('report', show(reportPath)) : []),
  ];
}

/** Everything that a run which is not ok has to say after its verdict. */
export function explain(report: RunReport, show: ShowPath): Paragraph[] {
  const { result } = report;
  const paragraphs = [
    ...cause(report),
    barrier(report),
    expectations(result),
    gameErrors(result),
    ...result.visual.filter((check) => check.status !== 'match').map((check) => picture(check, result.verdict, show)),
    shrunkRoutine(result, show),
    stateChanges(result),
    caveats(report),
    evidence(report, show),
  ];
  return paragraphs.filter((paragraph) => paragraph.length > 0);
}

export function plainText(paragraphs: Paragraph[]): string {
  return paragraphs.map((paragraph) => paragraph.map((line) => line.text).join('\n')).join('\n\n');
}
