import { appendFile } from 'node:fs/promises';
import path from 'node:path';
import type { Reporter, Suite } from '../harness/model/events.ts';
import type { RunReport } from '../harness/model/results.ts';
import { isFlaky, titleOf } from '../harness/model/runs.ts';
import { relativeTo } from '../harness/support/files.ts';
import { grouped, shorten } from '../harness/support/words.ts';
import type { ReporterContext } from './context.ts';
import { explain, plainText } from './explain.ts';
import { duration, printable, tally } from './words.ts';

/** GitHub drops a job summary of more than 1 MB. */
const MOST_ROWS = 100;

const escapeData = (text: string): string => printable(text).replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** Text that is neither Markdown nor HTML, in one cell of a table. */
function cell(text: string): string {
  return printable(shorten(text, 300)).replace(/[&<>\\`*_~[\]|$@#:!]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function annotations(report: RunReport, root: string): string[] {
  const { ok, routine, outcome, verdict } = report.result;
  const workspace = process.env.GITHUB_WORKSPACE || root;
  const annotate = (level: string, at: { file?: string; line?: number } | undefined, message: string): string => {
    const file = at?.file ?? routine.file;
    const properties = Object.entries({
      file: file && relativeTo(workspace, path.resolve(root, report.project ?? '', file)),
      line: at?.line,
      title: titleOf(routine),
    });
    const given = properties
      .filter(([, value]) => value)
      .map(([name, value]) => `${name}=${escapeProperty(`${value}`)}`);
    return `::${level} ${given.join(',')}::${escapeData(message)}\n`;
  };

  if (isFlaky(report)) return [annotate('warning', undefined, `Flaky. At first: ${report.retried?.[0]?.verdict}`)];
  if (ok) return [];
  if (report.diagnostics?.length) {
    return report.diagnostics.map(({ span, message, fix = '' }) => annotate('error', span, `${message} ${fix}`.trim()));
  }
  const details = plainText(explain(report, (file) => relativeTo(workspace, file)));
  return [annotate('error', outcome.source ?? outcome.span, `${verdict}\n\n${details}`)];
}

function summary({ ok, suite, runs }: Suite): string {
  const rows: string[] = [];
  for (const report of runs) {
    const { result } = report;
    if (result.ok && !isFlaky(report)) continue;
    const status = result.ok ? '⚠️ flaky' : `❌ ${report.error ?? result.outcome.kind}`;
    const what = result.ok ? (report.retried?.[0]?.verdict ?? '') : (report.message ?? result.outcome.detail);
    rows.push(`| ${status} | ${cell(titleOf(result.routine))} | ${grouped(result.outcome.frame)} | ${cell(what)} |`);
  }
  const counts = tally(suite.counts).map(({ text }) => text);
  const shard = suite.shard ? ` (shard ${suite.shard.index}/${suite.shard.total})` : '';
  const lines = [`### ${ok ? '✅' : '❌'} harness${shard}: ${counts.join(', ') || 'nothing to run'}`, ''];
  if (rows.length > 0)
    lines.push('| | routine | frame | what happened |', '|---|---|--:|---|', ...rows.slice(0, MOST_ROWS), '');
  if (rows.length > MOST_ROWS) lines.push(`And ${grouped(rows.length - MOST_ROWS)} more.`, '');
  return [...lines, `Took ${duration(suite.wallMs)}.`, '', ''].join('\n');
}

/** Annotations on the failing lines, and a job summary. */
export default function github({ root, screen, file }: ReporterContext): Reporter {
  return {
    onRunEnd(_run, report) {
      for (const annotation of annotations(report, root)) screen.write(annotation);
    },
    async onEnd(suite) {
      const summaryFile = file ?? process.env.GITHUB_STEP_SUMMARY;
      if (summaryFile) await appendFile(summaryFile, summary(suite));
    },
  };
}
