import path from 'node:path';
import { type ChosenReporter, loadReporters, type ReporterChoice } from '../../../reporters/index.ts';
import { jsonPieces } from '../../../reporters/json.ts';
import type { ActiveRun, Reporter, Suite, SuitePlan } from '../../model/events.ts';
import {
  type CoverageSummary,
  FORMAT_VERSION,
  type RunLabel,
  type RunReport,
  type Shard,
} from '../../model/results.ts';
import { labelOf } from '../../model/runs.ts';
import { type SeedRun, seedRunOf, spreadsOf } from '../../model/seeds.ts';
import { asHarnessError, HarnessError, messageOf } from '../../support/errors.ts';
import { fileSafe, isInside, relativeTo, writeWhole } from '../../support/files.ts';
import { errorReport } from '../play/verdict.ts';
import {
  newCommandFolder,
  openCommandFolder,
  outputFolder,
  pruneCommandFolders,
  RESULTS_FILE,
  sealCommandFolder,
} from './output-folder.ts';
import { codeFrameOf, RoutineCopies } from './routine-copies.ts';
import { RunList } from './run-list.ts';

/** What the options of every operation that leaves results share. */
export interface OutputOptions {
  cwd?: string;
  /** The folder for results. By default design/tests/reports. */
  out?: string;
  /** None by default: the library prints nothing. */
  reporters?: ReporterChoice[];
}

export interface ResultsOptions extends OutputOptions, Partial<SuitePlan> {
  command: string;
  root: string;
  shard?: Shard;
  /** How long the runs took, when they were played by other commands. */
  wallMs?: number;
}

/** Where one run puts its pictures, and how it tells of its progress. */
export interface RunPlace {
  outDir: string;
  runDir: string;
  onProgress(frame: number, label: string): void;
}

/** One command's results: its folder on disk, and the reporters that hear of them. */
export class Results {
  coverage: CoverageSummary | undefined;
  private readonly runs = new RunList();
  private readonly seedRuns: SeedRun[] = [];
  private readonly copies: RoutineCopies;
  private readonly pruned: Promise<void>;
  private readonly brokenReporters = new Map<string, HarnessError>();

  private constructor(
    private readonly options: ResultsOptions,
    readonly folder: string,
    private readonly startedAt: Date,
    private reporters: ChosenReporter[],
  ) {
    this.copies = new RoutineCopies(folder);
    this.pruned = pruneCommandFolders(path.dirname(folder));
  }

  /** Throws before anything has run when the folder cannot be written or a reporter cannot be loaded. */
  static async open(options: ResultsOptions): Promise<Results> {
    const { command, root, cwd = process.cwd(), total, workers = 1 } = options;
    const startedAt = new Date();
    const folder = newCommandFolder(outputFolder(root, cwd, options.out), startedAt);
    const reporters = await loadReporters(options.reporters ?? [], { root, cwd, folder });
    await openCommandFolder(folder);
    const results = new Results(options, folder, startedAt, reporters);
    await results.tell((reporter) => reporter.onBegin?.({ command, total, workers }));
    return results;
  }

  /** Plays one run, saves its report and tells the reporters. It never throws, and several may be under way. */
  async record(
    routine: RunLabel & { root?: string },
    play: (place: RunPlace) => Promise<RunReport>,
  ): Promise<RunReport> {
    const { root = this.options.root } = routine;
    const run: ActiveRun = { id: this.runs.reserve(), routine: labelOf(routine) };
    const words = [routine.name, routine.case].filter(Boolean).join('-');
    const runDir = path.join(this.folder, `${run.id}-${fileSafe(words.toLowerCase())}`);
    const parent = path.dirname(this.folder);
    // With `--out .` the game itself is in the folder of results, and must still be served.
    const outDir = isInside(parent, root) ? this.folder : parent;
    const onProgress = (frame: number, label: string): void =>
      void this.tell((reporter) => reporter.onProgress?.(run, frame, label));

    await this.tell((reporter) => reporter.onRunStart?.(run));
    const played = await play({ outDir, runDir, onProgress }).catch((error) =>
      errorReport(run.routine, asHarnessError(error)),
    );
    const report = await this.save(run, played, runDir, root);
    if (routine.ofSeeds !== undefined) this.seedRuns.push(seedRunOf(report.result));
    await this.tell((reporter) => reporter.onRunEnd?.(run, report));
    return report;
  }

  /** Records something that could not be judged, such as an invalid routine. */
  recordError(routine: Pick<RunLabel, 'name' | 'file'>, error: HarnessError): Promise<RunReport> {
    return this.record({ ...routine, args: {} }, () => Promise.reject(error));
  }

  /** Counts routines that were selected and not played. */
  leaveOut(reason: 'notRun' | 'unchanged', count: number): void {
    this.runs.counts[reason] += count;
  }

  /** Ends the reporters and writes results.json. Whatever goes wrong with those is one more run, with an error. */
  async finish(): Promise<Suite> {
    await this.end(false);
    await writeWhole(path.join(this.folder, RESULTS_FILE), jsonPieces(this.suite()))
      .then(() => sealCommandFolder(this.folder))
      .catch((error) => this.recordError({ name: RESULTS_FILE }, asHarnessError(error)));
    await this.end(true);
    await this.pruned;
    return this.suite();
  }

  private async end(isLast: boolean): Promise<void> {
    await this.recordBrokenReporters();
    const ending = this.reporters.filter((each) => each.isLast === isLast);
    this.reporters = this.reporters.filter((each) => each.isLast !== isLast);
    await this.tell((reporter) => reporter.onEnd?.(this.suite()), ending);
    await this.recordBrokenReporters();
  }

  private async recordBrokenReporters(): Promise<void> {
    for (const [name, error] of this.brokenReporters) {
      this.brokenReporters.delete(name);
      await this.recordError({ name: `reporter ${name}` }, error);
    }
  }

  private async tell(event: (reporter: Reporter) => unknown, reporters = this.reporters): Promise<void> {
    for (const chosen of reporters) {
      try {
        await event(chosen.reporter);
      } catch (error) {
        const ours = error instanceof HarnessError;
        this.reporters = this.reporters.filter((each) => each !== chosen);
        this.brokenReporters.set(chosen.name, ours ? error : new HarnessError('reporter_failed', messageOf(error)));
      }
    }
  }

  private async save(run: ActiveRun, played: RunReport, runDir: string, root: string): Promise<RunReport> {
    const report: RunReport = { ...played, reportPath: path.join(runDir, 'report.json') };
    const { result } = report;
    if (root !== this.options.root) report.project = relativeTo(this.options.root, root);
    if (!result.ok) result.outcome.codeFrame ??= codeFrameOf(report, root);
    try {
      await this.copies.save(report, root);
      const text = await saveReport(report);
      this.runs.fill(run.id, report, text.length);
      return report;
    } catch (error) {
      const message = `${messageOf(error)}. The verdict was: ${result.verdict}`;
      const unsaved = report.error ? played : errorReport(result.routine, new HarnessError('write_failed', message));
      this.runs.fill(run.id, unsaved, 0);
      return unsaved;
    }
  }

  private suite(): Suite {
    const { command, root, shard } = this.options;
    const { folder, coverage } = this;
    const counts = { ...this.runs.counts };
    const seeds = this.seedRuns.length > 0 ? spreadsOf(this.seedRuns) : undefined;
    const startedAt = this.startedAt.toISOString();
    const wallMs = this.options.wallMs ?? Date.now() - this.startedAt.getTime();
    return {
      formatVersion: FORMAT_VERSION,
      ok: counts.fail + counts.error + counts.notRun === 0,
      suite: { command, root, folder, startedAt, wallMs, platform: process.platform, counts, shard, seeds, coverage },
      runs: this.runs,
    };
  }
}

/** Writes a report to its `reportPath`, and gives the text. */
export async function saveReport(report: RunReport): Promise<string> {
  const text = `${JSON.stringify(report, null, 2)}\n`;
  if (report.reportPath) await writeWhole(report.reportPath, text);
  return text;
}
