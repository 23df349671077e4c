import type { BarrierReport, Outcome, RunLabel, RunReport, RunResult, Status } from '../../model/results.ts';
import { titleOf } from '../../model/runs.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted, shorten } from '../../support/words.ts';

const NO_BARRIER: BarrierReport = {
  revision: {},
  matchesAgent: null,
  matchesDisk: null,
  changedDuringRun: [],
  notLoaded: [],
  unverified: [],
};

/** All of a result that is not its verdict. */
export type Observed = Omit<RunResult, 'ok' | 'status' | 'verdict' | 'routine' | 'outcome' | 'caveats'>;

export interface Findings {
  routine: RunLabel;
  outcome: Outcome;
  /** Why it could not be judged. It takes the outcome's place. */
  error?: HarnessError;
  observed?: Partial<Observed>;
  barrier?: BarrierReport;
  caveats?: string[];
  startupMs?: number;
}

function nothingObserved(): Observed {
  return {
    metrics: { frames: 0, bootFrames: 0, gameTimeMs: 0, wallMs: 0, framesPerSecond: 0, newErrors: 0 },
    game: { snapshot: null, changed: {} },
    steps: [],
    expectations: [],
    watch: {},
    newErrors: [],
    warnings: [],
    logs: [],
    screenshots: [],
    visual: [],
    determinism: { exact: true, leaks: [] },
  };
}

function statusOf({ kind }: Outcome): Status {
  if (kind === 'until' || kind === 'checks') return 'pass';
  return kind === 'macro' || kind === 'error' ? kind : 'fail';
}

/** The one place where a run's report is put together, so that `ok`, `status` and the verdict always agree. */
export function buildReport({
  routine,
  error,
  barrier = NO_BARRIER,
  caveats = [],
  startupMs = 0,
  ...found
}: Findings): RunReport {
  const span = error?.details.diagnostics?.[0]?.span;
  const outcome: Outcome = error
    ? { kind: 'error', frame: found.outcome.frame, detail: error.message, span }
    : found.outcome;
  const status = statusOf(outcome);
  const observed = { ...nothingObserved(), ...found.observed };
  const { leaks } = observed.determinism;
  const notes = [
    ...caveats,
    barrier.notLoaded.length > 0 && `${counted(barrier.notLoaded.length, 'expected file')} not loaded`,
    barrier.unverified.length > 0 && `${counted(barrier.unverified.length, 'expected file')} unverified`,
    leaks.length > 0 && `not exact: ${[...new Set(leaks.map(({ kind }) => kind))].join(', ')}`,
  ].filter(Boolean);
  const [firstLine = ''] = outcome.detail.split('\n');
  const what = error
    ? `${error.code}: ${shorten(firstLine, 300)}`
    : `${shorten(firstLine, 300).replace(/\.$/, '')} (${status === 'fail' ? `${outcome.kind}, ` : ''}frame ${outcome.frame})`;
  const verdict = `${status.toUpperCase()} ${titleOf(routine)}: ${[what, ...notes].join('; ')}`;
  return {
    ...(error && { error: error.code, message: error.message, ...error.details }),
    ...barrier,
    ...(error?.details.differing && { matchesAgent: false }),
    startupMs,
    result: {
      ok: status === 'pass' || status === 'macro',
      status,
      verdict,
      routine,
      outcome,
      ...(caveats.length > 0 && { caveats }),
      ...observed,
    },
  };
}

/** The report of a run that never started. */
export function errorReport(routine: RunLabel, error: HarnessError): RunReport {
  return buildReport({ routine, error, outcome: { kind: 'error', frame: 0, detail: '' } });
}

export function outOfWallTime(maxWallMs: number | undefined, frame: number, during: string): Outcome {
  return { kind: 'timeout', frame, detail: `maxWallMs (${maxWallMs} ms) ran out during ${during}` };
}

export function ranOutOfWallTime({ kind, detail }: Outcome): boolean {
  return kind === 'timeout' && detail.startsWith('maxWallMs');
}

/** Two runs can be set against each other only if they were about the same bytes. */
export function changedBetween(first: BarrierReport, { revision }: BarrierReport): HarnessError | undefined {
  const file = Object.keys(revision).find((name) => (first.revision[name] ?? revision[name]) !== revision[name]);
  if (file === undefined) return undefined;
  return new HarnessError(
    'changed_during_run',
    `${file} was written between two runs that belong together. Run it again.`,
  );
}

/** The same run with another verdict, for what judges a run after it has ended. */
export function overrule(report: RunReport, verdict: Outcome | HarnessError): RunReport {
  const { ok: _ok, status: _status, verdict: _line, routine, outcome, caveats, ...observed } = report.result;
  const isError = verdict instanceof Error;
  const rebuilt = buildReport({
    routine,
    observed,
    caveats,
    barrier: report,
    outcome: isError ? outcome : verdict,
    error: isError ? verdict : undefined,
  });
  return {
    ...report,
    ...(isError && { error: verdict.code, message: verdict.message, ...verdict.details }),
    result: rebuilt.result,
  };
}
