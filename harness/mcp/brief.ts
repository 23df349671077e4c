// Answers as short as they can be without hiding anything: what is cut is counted.
import type { GameError } from '../model/journal.ts';
import type { Json } from '../model/json.ts';
import type { NodeInfo } from '../model/nodes.ts';
import type { BarrierReport, RunReport, Series, StepRecord } from '../model/results.ts';
import type { HarnessError } from '../support/errors.ts';
import { sha256 } from '../support/files.ts';
import { shorten } from '../support/words.ts';
import type { Game } from './game.ts';

const MOST_FILES = 8;
const SHORT_ANSWER_CHARS = 1900;
const MOST_STEPS = 12;
const MOST_ERRORS = 5;
const MOST_LINES = 5;
const MOST_VALUE_CHARS = 4000;
const MOST_CHANGES = 8;

export function isLong({ revision }: BarrierReport): boolean {
  return Object.keys(revision).length > MOST_FILES;
}

export function briefRevision(barrier: BarrierReport, { expected, reportPath }: Game): object {
  const { revision } = barrier;
  if (!isLong(barrier)) return { revision };
  const wanted = new Set(expected.map((name) => name.replace(/^(res:\/+|\.\/)/, '').replaceAll('\\', '/')));
  return {
    revision: Object.fromEntries(Object.entries(revision).filter(([name]) => wanted.has(name))),
    revisionCount: Object.keys(revision).length,
    revisionDigest: sha256(JSON.stringify(revision)),
    reportPath,
  };
}

/** The answer of a tool that looks at a running game. */
export async function observed(game: Game, result: object, known?: BarrierReport): Promise<object> {
  const barrier = known ?? (await game.session?.stage?.report());
  if (!barrier) return { revision: {}, stale: false, result };
  const { changedDuringRun, matchesDisk } = barrier;
  const stale = changedDuringRun.length > 0 || matchesDisk === false;
  return { ...briefRevision(barrier, game), stale, ...(stale && { changedFiles: changedDuringRun }), result };
}

export function briefError({ code, message, details: { diagnostics: _, ...details } }: HarnessError): object {
  // The message has the diagnostics already.
  return { error: code, message, ...details };
}

/** A run's report in the shape of its file, which has the rest. */
export function briefReport(report: RunReport, game: Game): object {
  const { result, diagnostics: _diagnostics, revision: _revision, ...rest } = report;
  const { steps, logs, warnings, visual, browser: _browser, metrics, outcome, ...kept } = result;
  const { draws: _draws, ...figures } = metrics;
  const { span, codeFrame: _codeFrame, ...ending } = outcome;
  return withSteps(steps, (listed) => ({
    ...briefRevision(report, game),
    ...rest,
    result: {
      ...kept,
      outcome: { ...ending, ...(span && !result.ok && { span }) },
      metrics: figures,
      game: { ...result.game, snapshot: briefValue(result.game.snapshot) },
      ...listed,
      expectations: result.expectations.map(({ span: _span, ...expectation }) => expectation),
      watch: briefWatch(result.watch),
      newErrors: briefErrors(result.newErrors),
      ...unlessEmpty({ warnings: warnings.slice(0, MOST_LINES), visual }),
      ...(!result.ok && unlessEmpty({ logs: logs.slice(-MOST_LINES).map(({ text }) => shorten(text, 200)) })),
    },
  }));
}

/** The answer that `build` makes with as many of the last steps, where a run ends, as keep it short. */
export function withSteps<Built extends object>(records: StepRecord[], build: (listed: object) => Built): Built {
  const keeping = (most: number): Built => {
    const steps = records
      .slice(-most)
      .map(({ type, label, status, endFrame, detail }) => ({ type, label, status, endFrame, detail }));
    return build({ ...(records.length > most && { earlierSteps: records.length - most }), steps });
  };
  let most = Math.min(records.length, MOST_STEPS);
  while (most > 1 && JSON.stringify(keeping(most)).length > SHORT_ANSWER_CHARS) most--;
  return keeping(most);
}

export function briefErrors(errors: GameError[]): object[] {
  return errors.slice(0, MOST_ERRORS).map(briefGameError);
}

export function briefGameError({ stack: _stack, url, message, ...error }: GameError): object {
  return { ...error, message: shorten(message, 500), ...(!error.source && { url }) };
}

/** A series that changed a few times says when. */
export function briefWatch(watch: Record<string, Series>): object {
  const brief = ({ points, ...series }: Series): object =>
    series.changes > 0 && series.changes <= MOST_CHANGES ? { ...series, points } : series;
  return Object.fromEntries(Object.entries(watch).map(([name, series]) => [name, brief(series)]));
}

export function briefNode({ engine: _engine, depth: _depth, forward: _forward, id, ...node }: NodeInfo): object {
  const rounded = (numbers: object | undefined): object | undefined =>
    numbers && Object.fromEntries(Object.entries(numbers).map(([key, n]) => [key, Math.round(n * 100) / 100]));
  return { ...(id !== node.name && { id }), ...node, position: rounded(node.position), bounds: rounded(node.bounds) };
}

/** Keeps the small parts of a large value, and says how large the others are. */
export function briefValue(value: Json, most = MOST_VALUE_CHARS): Json {
  const text = JSON.stringify(value);
  if (text.length <= most) return value;
  const cut = `(cut: ${text.length} characters; read a part of it with game_eval)`;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return `${text.slice(0, most / 4)}… ${cut}`;
  const entries = Object.entries(value);
  const share = most / entries.length;
  return share < 40 ? cut : Object.fromEntries(entries.map(([key, each]) => [key, briefValue(each, share)]));
}

export function unlessEmpty(parts: Record<string, object>): object {
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0));
}
