// Tests one test: does it need its input, and does it give the same run every time?
import path from 'node:path';
import type { AuditFinding, Parting, RunReport } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { describeSpread, seedRunOf, spreadOf } from '../../model/seeds.ts';
import type { Settings } from '../../model/settings.ts';
import { asHarnessError, HarnessError } from '../../support/errors.ts';
import { counted, shorten } from '../../support/words.ts';
import { changesBetween } from '../play/changes.ts';
import { ControlRun } from '../play/control.ts';
import { type FreshOptions, playFresh } from '../play/play-fresh.ts';
import { changedBetween, overrule, ranOutOfWallTime } from '../play/verdict.ts';
import type { Rig } from '../rig.ts';
import { saveReport } from '../suite/results.ts';
import { describeParting, isInPictures, partingInPictures, partingInState, type TracedRun } from './parting.ts';
import { Trace } from './trace.ts';

const OTHER_SEEDS = 3;
const FILM_PICTURES = 12;
/** On the real clock a routine takes as long as it would take a player. */
const LONGEST_REAL_MS = 60_000;

export interface AuditSettings {
  /** By default, the three after the routine's own. */
  seeds?: number[];
  /** False leaves out the run on the real clock. */
  realClock?: boolean;
}

type Finding = Omit<AuditFinding, 'check'>;

const skipped = (detail: string): Finding => ({ status: 'skipped', detail });

/** The routine's own run, with the findings in `result.audit`. The first that counts against it decides the verdict. */
export function auditRoutine(rig: Rig, routine: Routine, options: FreshOptions & AuditSettings): Promise<RunReport> {
  return new Audit(rig, routine, options).report();
}

class Audit {
  private readonly control: ControlRun;
  private readonly findings: AuditFinding[] = [];
  private judged!: RunReport;

  constructor(
    private readonly rig: Rig,
    private readonly routine: Routine,
    private readonly options: FreshOptions & AuditSettings,
  ) {
    this.control = new ControlRun(routine);
  }

  async report(): Promise<RunReport> {
    const trace = new Trace();
    const { rig, routine, options, control } = this;
    const report = await playFresh(rig, routine, { ...options, ...tracing(trace), playInput: control.timeInput });
    if (report.error || ranOutOfWallTime(report.result.outcome)) return report;
    const first = { report, trace };
    this.judged = report;

    await this.check('control', () => this.withoutInput(report));
    const repeats = await this.check('repeat', () => this.compare(first, 'repeat', 'A second run', {}));
    await this.check('drawn', () => (repeats ? this.drawn(first) : skipped('its runs cannot be compared')));
    await this.check('seeds', () => this.onOtherSeeds(report));
    await this.check('real-clock', () => this.onRealClock(report));
    return { ...this.judged, result: { ...this.judged.result, audit: this.findings } };
  }

  /** True if all was well. */
  private async check(check: AuditFinding['check'], find: () => Promise<Finding> | Finding): Promise<boolean> {
    let finding: Finding;
    try {
      finding = this.judged.error ? skipped('an earlier run could not be judged') : await find();
    } catch (thrown) {
      const error = asHarnessError(thrown);
      this.judged = overrule(this.judged, error);
      finding = { status: 'error', detail: error.message };
    }
    this.findings.push({ check, ...finding });
    return finding.status === 'ok';
  }

  private async withoutInput(report: RunReport): Promise<Finding> {
    const { routine, control } = this;
    if (report.result.status !== 'pass') return skipped('only a pass needs one');
    if (routine.control === false) return skipped('it says control: false');
    if (!routine.control && !control.hadInput) return skipped('it has no input');
    const hunts = report.result.steps.some(({ type }) => type === 'monkey');
    if (!routine.control && hunts) return skipped('a monkey looks for faults, and expects no effect');
    this.judged = await control.judge(report, this.rig, this.options);
    const { status, outcome, control: run } = this.judged.result;
    const reportPath = run?.reportPath;
    if (status !== 'pass')
      return { status: status === 'error' ? 'error' : 'failed', detail: outcome.detail, reportPath };
    const ending = run?.status === 'fail' ? `fails (${run.kind}, frame ${run.frame})` : 'checks nothing';
    return { status: 'ok', detail: `without its input it ${ending}`, reportPath };
  }

  private drawn(first: TracedRun): Promise<Finding> {
    const isHeld = this.routine.settings.draw === 'observed';
    const name = isHeld ? 'A run with every frame drawn' : 'A run with only the observed frames drawn';
    return this.compare(first, 'drawn', name, { draw: isHeld ? 'always' : 'observed' });
  }

  private async compare(first: TracedRun, folder: string, name: string, changes: Partial<Settings>): Promise<Finding> {
    if (this.routine.settings.clock === 'real') return skipped('it runs on wall time');
    const trace = new Trace();
    const report = judgeable(await this.play(folder, changes, tracing(trace)), name);
    const { reportPath } = report;
    let parting = partingInState(first, { report, trace }) ?? (await partingInPictures(first.report, report));
    // Without a state only pictures tell, and the routine's own are few and late.
    if (parting ? isInPictures(parting) : report.result.game.snapshot === null) {
      parting = (await this.partingOnFilm(folder, changes, parting?.frame ?? report.result.metrics.frames)) ?? parting;
    }
    if (!parting) {
      const { metrics, screenshots } = report.result;
      const detail = `the same on ${counted(metrics.frames + 1, 'frame')} and in ${counted(screenshots.length, 'picture')}`;
      return { status: 'ok', detail, reportPath };
    }
    const detail = `${name} parts from the first: ${describeParting(parting)}`;
    if (this.judged.result.ok) this.judged = overrule(this.judged, { kind: 'diverged', frame: parting.frame, detail });
    return { status: 'failed', detail, parting, reportPath };
  }

  private async partingOnFilm(folder: string, changes: Partial<Settings>, end: number): Promise<Parting | undefined> {
    const frames = Array.from({ length: FILM_PICTURES }, (_, index) => Math.floor((index * end) / FILM_PICTURES));
    const options = { filmstrip: [...new Set(frames)], finalPicture: false };
    const first = await this.play(`${folder}-film-1`, {}, options);
    return partingInPictures(first, await this.play(`${folder}-film-2`, changes, options));
  }

  private async onOtherSeeds({ result }: RunReport): Promise<Finding> {
    const own = this.routine.settings.seed;
    const { seeds = Array.from({ length: OTHER_SEEDS }, (_, index) => own + index + 1) } = this.options;
    if (result.status !== 'pass') return skipped('it does not pass on its own');
    const runs = [];
    let reportPath: string | undefined;
    for (const seed of seeds) {
      const report = await this.play(`seed-${seed}`, { seed }, { finalPicture: false });
      runs.push(seedRunOf(report.result));
      if (!report.result.ok) reportPath ??= report.reportPath;
    }
    const spread = spreadOf(this.routine.name, runs);
    return {
      status: spread.passRate === 1 ? 'ok' : 'differs',
      detail: describeSpread(spread),
      seeds: spread,
      reportPath,
    };
  }

  private async onRealClock({ result: first }: RunReport): Promise<Finding> {
    if (this.options.realClock === false) return skipped('it was not asked for');
    if (this.routine.settings.clock === 'real') return skipped('it runs on wall time');
    if (!first.ok) return skipped('it does not pass on the frame clock');
    if (first.metrics.gameTimeMs > LONGEST_REAL_MS) return skipped('it would take over a minute');
    const { result, reportPath } = await this.play('real-clock', { clock: 'real' });
    if (result.status !== first.status) return { status: 'differs', detail: result.verdict, reportPath };

    const drift = Object.entries(changesBetween(first.game.snapshot, result.game.snapshot));
    const [name, values = []] = drift[0] ?? [];
    const [virtual, real] = values.map((value) => shorten(JSON.stringify(value), 30));
    const others = drift.length > 1 ? `, and ${counted(drift.length - 1, 'other difference')}` : '';
    const state = name === undefined ? '' : `; ${name} ends as ${real} against ${virtual}${others}`;
    const detail = `the same verdict, on frame ${result.outcome.frame} against ${first.outcome.frame}${state}`;
    return { status: 'ok', detail, reportPath };
  }

  /** One more run, saved in a folder of its own. */
  private async play(folder: string, changes: Partial<Settings>, more: Partial<FreshOptions> = {}): Promise<RunReport> {
    const { rig, routine, options } = this;
    const runDir = path.join(options.runDir, folder);
    const onProgress = (frame: number, label: string): void => options.onProgress?.(frame, `${folder}: ${label}`);
    const variant = { ...routine, settings: { ...routine.settings, ...changes } };
    const played = await playFresh(rig, variant, { ...options, ...more, runDir, onProgress });
    const report = { ...played, reportPath: path.join(runDir, 'report.json') };
    await saveReport(report);
    if (report.error === 'cancelled' || report.error === 'changed_during_run') judgeable(report, `The run ${folder}`);
    const edit = changedBetween(this.judged, report);
    if (edit) throw edit;
    return report;
  }
}

function tracing(trace: Trace): Pick<FreshOptions, 'onTrace'> {
  return { onTrace: (frame, changes) => trace.add(frame, changes) };
}

function judgeable(report: RunReport, name: string): RunReport {
  const { outcome } = report.result;
  const code = ranOutOfWallTime(outcome) ? 'wall_timeout' : report.error;
  if (code) throw new HarnessError(code, `${name} could not be judged: ${outcome.detail}`);
  return report;
}
