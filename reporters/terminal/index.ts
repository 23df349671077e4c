import { existsSync } from 'node:fs';
import path from 'node:path';
import picocolors from 'picocolors';
import type { ActiveRun, Reporter, Suite, SuitePlan } from '../../harness/model/events.ts';
import type { Counts, CoverageSummary, RunReport } from '../../harness/model/results.ts';
import { isFlaky, titleOf } from '../../harness/model/runs.ts';
import { describeSpread } from '../../harness/model/seeds.ts';
import { isInside } from '../../harness/support/files.ts';
import { counted, grouped, shorten } from '../../harness/support/words.ts';
import type { ReporterContext, Screen } from '../context.ts';
import { caveats, evidence, explain, type Paragraph, type Tone } from '../explain.ts';
import { duration, printable, tally } from '../words.ts';
import { LiveLines } from './live.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
/** How long a log may stay silent. */
const HEARTBEAT_MS = 30_000;
const MOST_RECAPPED = 20;

const TONES: Record<keyof Counts, Tone> = {
  pass: 'good',
  fail: 'bad',
  error: 'bad',
  flaky: 'warn',
  macro: 'place',
  notRun: 'warn',
  unchanged: 'dim',
};

function palette(screen: Screen): Record<Tone | 'bold', (text: string) => string> {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR ? FORCE_COLOR !== '0' : screen.isTTY === true && TERM !== 'dumb';
  const { bold, cyan, dim, green, red, yellow } = picocolors.createColors(isWanted && !NO_COLOR);
  return { plain: String, bold, dim, bad: red, good: green, warn: yellow, place: cyan };
}

/** The report that a person reads: live on a terminal, line by line in a log. */
class TerminalReporter implements Reporter {
  private readonly paint: ReturnType<typeof palette>;
  private readonly active = new Map<number, { title: string; doing: string }>();
  private readonly failed: string[] = [];
  private readonly started = performance.now();
  private lastPrinted = performance.now();
  private live?: LiveLines;
  private total?: number;
  private done = 0;
  private hasNewPictures = false;
  private endsBlank = true;

  constructor(private readonly context: ReporterContext) {
    this.paint = palette(context.screen);
  }

  onBegin({ total, workers }: SuitePlan): void {
    const { screen } = this.context;
    this.total = total;
    if (screen.isTTY && !process.env.CI && process.env.TERM !== 'dumb') {
      this.live = new LiveLines(screen, () => this.progress());
    }
    if (total !== undefined && total > 1 && workers > 0) {
      this.print(this.paint.dim(`Running ${counted(total, 'routine')} on ${counted(workers, 'worker')}`), '');
    }
  }

  onRunStart({ id, routine }: ActiveRun): void {
    this.active.set(id, { title: printable(shorten(titleOf(routine))), doing: 'starting' });
  }

  onProgress({ id }: ActiveRun, frame: number, label: string): void {
    const run = this.active.get(id);
    if (!run) return;
    run.doing = `frame ${grouped(frame)} · ${printable(shorten(label))}`;
    if (!this.live && performance.now() - this.lastPrinted > HEARTBEAT_MS) this.print(`… ${run.title}: ${run.doing}`);
  }

  onRunEnd({ id }: ActiveRun, report: RunReport): void {
    this.active.delete(id);
    this.done++;
    const { result } = report;
    const show = (file: string): string => this.show(file);
    this.hasNewPictures ||= result.visual.some((check) => check.status !== 'match');
    if (!result.ok) {
      this.failed.push(result.verdict);
      const details = explain(report, show).flatMap((paragraph) => ['', ...this.indented(paragraph)]);
      this.print('', this.headline(report), ...details, '');
    } else if (this.total === 1) {
      const details = [{ tone: 'dim' as const, text: speed(report) }, ...caveats(report), ...evidence(report, show)];
      this.print(this.headline(report), ...this.indented(details));
    } else {
      const time = this.paint.dim(duration(report.startupMs + result.metrics.wallMs));
      this.print(`${this.headline(report)} ${time}`, ...this.indented(caveats(report)));
    }
  }

  onEnd({ suite }: Suite): void {
    const { paint, context } = this;
    this.live?.stop();
    if (this.done !== 1 || this.total !== 1 || suite.counts.unchanged > 0) {
      const counts = tally(suite.counts).map(({ kind, text }) => paint[TONES[kind]](text));
      const shard = suite.shard ? `, shard ${suite.shard.index}/${suite.shard.total}` : '';
      const summary = paint.bold(counts.join(', ') || 'Nothing to run');
      this.print('', ...this.recap(), `${summary} ${paint.dim(`in ${duration(suite.wallMs)}${shard}`)}`);
      this.print(paint.dim(`${'results'.padEnd(8)}  ${this.show(suite.folder)}`));
    }
    for (const spread of suite.seeds ?? []) this.print(`${printable(spread.routine)} ${describeSpread(spread)}`);
    if (suite.coverage) this.printCoverage(suite.coverage);
    for (const [name, file] of Object.entries(context.files)) {
      if (existsSync(file)) this.print(paint.dim(`${name.padEnd(8)}  ${this.show(file)}`));
    }
    if (this.hasNewPictures) this.print('If the new pictures are right, take them as baselines: harness approve');
    if (this.failed.length > 0 && this.live) this.print(paint.dim('To see it all in a browser: harness report'));
  }

  private printCoverage({ path: file, files, untraced }: CoverageSummary): void {
    const { dim, warn } = this.paint;
    this.print(dim(`coverage  ${this.show(file)}, of ${counted(files.length, 'file')}. To read it: npx c8 report`));
    if (untraced.length === 0) return;
    this.print(
      warn(`No coverage, for want of an up-to-date source map: ${printable(shorten(untraced.join(', '), 300))}`),
    );
  }

  private headline(report: RunReport): string {
    const { status, verdict } = report.result;
    const [word = '', ...rest] = printable(verdict).split(' ');
    const flaky = isFlaky(report);
    const badge = this.paint[TONES[flaky ? 'flaky' : status]](flaky ? 'FLAKY' : word);
    return [this.paint.bold(badge), ...rest].join(' ');
  }

  private recap(): string[] {
    if (this.done < 2) return [];
    const shown = this.failed.slice(0, MOST_RECAPPED);
    return shown.map((verdict) => this.paint.bad(`✗ ${printable(shorten(verdict, 118))}`));
  }

  private progress(): string[] {
    const { paint } = this;
    const elapsed = performance.now() - this.started;
    const spinner = paint.place(SPINNER.charAt((elapsed / 100) % SPINNER.length));
    const runs = [...this.active.values()].map(({ title, doing }) => `${spinner} ${title} ${paint.dim(doing)}`);
    if (this.total === undefined || this.total < 2) return runs;
    const filled = Math.min(24, Math.round((24 * this.done) / this.total));
    const bar = paint[this.failed.length > 0 ? 'bad' : 'good']('━'.repeat(filled)) + paint.dim('─'.repeat(24 - filled));
    return ['', ...runs, `${bar} ${this.done}/${this.total} ${paint.dim(duration(elapsed))}`];
  }

  private indented(paragraph: Paragraph): string[] {
    return paragraph.map(({ tone, text }) => `  ${this.paint[tone](text)}`);
  }

  private show(file: string): string {
    const { cwd } = this.context;
    return isInside(cwd, file) ? path.relative(cwd, file) : file;
  }

  private print(...lines: string[]): void {
    // One blank line between paragraphs, whoever asks for it.
    const text = `${(this.endsBlank && lines[0] === '' ? lines.slice(1) : lines).join('\n')}\n`;
    this.endsBlank = lines.at(-1) === '';
    this.lastPrinted = performance.now();
    if (this.live) this.live.print(text);
    else this.context.screen.write(process.env.GITHUB_ACTIONS ? withoutRunnerCommands(text) : text);
  }
}

/** GitHub's runner obeys such lines in a log, and a game's error may hold one. */
function withoutRunnerCommands(text: string): string {
  return text.replace(/^(\s*):(?=:)/gm, '$1: ').replaceAll('##[', '## [');
}

function speed({ result, startupMs }: RunReport): string {
  const { frames, gameTimeMs, wallMs } = result.metrics;
  const played = `${counted(frames, 'frame')}, ${duration(gameTimeMs)} of game time`;
  return `${played} in ${duration(wallMs)}, after a start of ${duration(startupMs)}`;
}

export default function terminal(context: ReporterContext): Reporter {
  return new TerminalReporter(context);
}
