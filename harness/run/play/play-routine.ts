import type { Player } from '../../model/player.ts';
import type { Summary, TraceChange } from '../../model/probe.ts';
import type { BarrierReport, Outcome, RunReport, VisualCheck } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { labelOf } from '../../model/runs.ts';
import { asHarnessError, HarnessError, runCancelled } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';
import { GameErred, RunFailed } from '../session/ending.ts';
import type { Session } from '../session/session.ts';
import { requireMoreThanFail } from './checks.ts';
import { Evidence } from './evidence.ts';
import { type Marks, observe, pictureLastFrame } from './observe.ts';
import { planOf } from './plan.ts';
import { type InputOptions, Playthrough } from './playthrough.ts';
import { buildReport, outOfWallTime } from './verdict.ts';

export interface PlayOptions extends InputOptions {
  /** Where this run's pictures go. */
  runDir: string;
  signal?: AbortSignal;
  onProgress?(frame: number, label: string): void;
  /** Frames on which to take a screenshot named `film-<frame>`. */
  filmstrip?: number[];
  /** False leaves out the last frame's picture, for a run whose report nobody will look at. */
  finalPicture?: boolean;
  /** Hears what changed in the game on each frame. */
  onTrace?(frame: number, changes: TraceChange[]): void;
  /** Files that have been written since the start are listed, but do not void the verdict. */
  mayBeStale?: boolean;
  /** Plays before the routine's steps, for a caller that needs more than steps can give back. */
  drive?(player: Player): Promise<void>;
}

/** Plays a routine on a session, starting it if need be, and leaves the game frozen on its last frame. Never throws. */
export function playRoutine(session: Session, routine: Routine, options: PlayOptions): Promise<RunReport> {
  return new Run(session, routine, options).report();
}

class Run {
  private readonly evidence: Evidence;
  private readonly marks: Marks;
  private outcome: Outcome = { kind: 'error', frame: 0, detail: '' };
  private error: HarnessError | undefined;
  private excuseErrors = false;

  constructor(
    private readonly session: Session,
    private readonly routine: Routine,
    private readonly options: PlayOptions,
  ) {
    const { journal, page } = session;
    this.evidence = new Evidence(options.runDir, options.filmstrip);
    this.marks = {
      frame: page?.frame ?? 0,
      snapshot: null,
      wallTime: performance.now(),
      errors: journal.errorCount,
      errorCursor: journal.errors.total,
      logCursor: journal.logs.total,
    };
    journal.markRun();
  }

  async report(): Promise<RunReport> {
    const { session, routine, evidence, options } = this;
    await this.attempt(() => this.withinWallTime((signal) => this.play(signal)));
    const end = { frame: Math.max(session.page?.frame ?? 0, this.outcome.frame), wallTime: performance.now() };

    let summary: Summary | undefined;
    await this.attempt(async () => {
      const { page } = session;
      if (page && !page.isDead && !options.signal?.aborted) summary = await page.call('summary');
      if (summary?.fault) this.error = new HarnessError('browser_failed', summary.fault);
      if (options.finalPicture !== false && !options.signal?.aborted)
        await pictureLastFrame(session, evidence, end.frame);
      session.stage?.poll?.();
      // An error that came with the last picture is still this run's.
      if (session.journal.firstError && !this.excuseErrors) throw new GameErred();
    });

    const barrier = await this.closeBarrier();
    const observed = await observe(session, evidence, this.marks, { ...end, summary });
    const label = { ...labelOf(routine), seed: routine.settings.seed };
    const { outcome, error } = this;
    return buildReport({
      routine: label,
      outcome,
      error,
      observed,
      barrier,
      caveats: [...evidence.caveats],
      startupMs: session.startupMs,
    });
  }

  private async play(signal: AbortSignal): Promise<void> {
    const { session, routine, evidence, marks } = this;
    if (!session.isStarted) await session.start(signal);
    const { page } = session.live;
    const plan = planOf(routine);
    page.signal = signal;
    page.onProgress = (frame) => this.options.onProgress?.(frame, evidence.currentStep?.label ?? 'until');
    page.setBootRequest({ excuseErrors: plan.excuseErrors });
    this.excuseErrors = plan.excuseErrors;
    marks.wallTime = performance.now();
    const { onTrace } = this.options;
    session.journal.onTrace = onTrace;
    marks.snapshot = await page.call('begin', { ...plan, traced: onTrace !== undefined });

    const player = new Playthrough(session, routine, await page.call('conventions'), evidence, this.options);
    await this.options.drive?.(player);
    const met = await player.playScript(routine);
    requireGoodPictures(evidence.visual);
    if (player.doubt) throw player.doubt;
    if (!this.options.drive) requireMoreThanFail(routine);
    const checks = evidence.expectations.length + evidence.checkSteps + evidence.guards;
    const held = [...(checks > 0 ? [`${counted(checks, 'check')} held`] : []), ...evidence.verdicts];
    const { frame } = page;
    if (met) this.outcome = { kind: 'until', ...met };
    else if (held.length > 0) this.outcome = { kind: 'checks', frame, detail: held.join('; ') };
    else
      this.outcome = {
        kind: 'macro',
        frame,
        detail: `played ${counted(evidence.steps.length, 'step')} and checked nothing`,
      };
  }

  /** Runs a part of the run. The first thing to go wrong decides its verdict. */
  private async attempt(part: () => Promise<void>): Promise<void> {
    const wasGood = !this.error && ['until', 'checks', 'macro', 'error'].includes(this.outcome.kind);
    try {
      await part();
    } catch (ending) {
      if (!wasGood) return;
      const outcome = await this.session.explain(ending);
      if (outcome)
        this.outcome = { span: this.evidence.steps.findLast(({ status }) => status === 'failed')?.span, ...outcome };
      else {
        this.error = asHarnessError(ending);
        this.outcome = { kind: 'error', frame: this.session.page?.frame ?? 0, detail: '' };
      }
    }
  }

  private async withinWallTime(play: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { session, options } = this;
    const { maxWallMs } = this.routine.settings;
    const stop = new AbortController();
    const cancel = (): void => stop.abort(runCancelled());
    const timeOut = (): void => {
      const during = session.isStarted ? (this.evidence.currentStep?.label ?? 'the wait for until') : 'the start';
      stop.abort(new RunFailed(outOfWallTime(maxWallMs, session.page?.frame ?? 0, during)));
    };
    const timer = maxWallMs === undefined ? undefined : setTimeout(timeOut, maxWallMs);
    if (options.signal?.aborted) cancel();
    options.signal?.addEventListener('abort', cancel);
    try {
      stop.signal.throwIfAborted();
      await play(stop.signal);
    } finally {
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', cancel);
      if (session.page) Object.assign(session.page, { signal: undefined, onProgress: undefined });
      if (stop.signal.aborted) await session.page?.interrupt();
    }
  }

  /** The barrier's last stage beats any verdict: it is about other bytes than those on the disk. */
  private async closeBarrier(): Promise<BarrierReport | undefined> {
    const { stage } = this.session;
    let barrier: BarrierReport | undefined;
    try {
      barrier = await stage?.report();
      if (barrier && !this.options.mayBeStale && this.error?.code !== 'cancelled') stage?.confirm(barrier);
    } catch (error) {
      const refusal = asHarnessError(error);
      if (!this.error || refusal.code === 'changed_during_run') this.error = refusal;
    }
    return barrier;
  }
}

/** Pictures do not stop a run, so that all are reported. They are judged at its end. */
function requireGoodPictures(checks: VisualCheck[]): void {
  const having = (status: VisualCheck['status']): VisualCheck[] => checks.filter((check) => check.status === status);
  const lines = (found: VisualCheck[]): string => found.map((check) => check.detail).join('\n');
  const [mismatch] = having('mismatch');
  if (having('corrupt').length > 0) throw new HarnessError('bad_baseline', lines(having('corrupt')));
  if (having('missing').length > 0) throw new HarnessError('no_baseline', lines(having('missing')));
  if (mismatch)
    throw new RunFailed({
      kind: 'visual',
      frame: mismatch.frame,
      detail: lines(having('mismatch')),
      span: mismatch.span,
    });
}
