// What every reader of results asks of them.
import type { Suite } from './events.ts';
import type { RunLabel, RunReport, SuiteReport } from './results.ts';

/** `combo`, `combo [level=2]` for one of its cases, or `combo [seed 7]` for one of many seeds. */
export function titleOf({ name, case: label, ofSeeds }: Pick<RunLabel, 'name' | 'case' | 'ofSeeds'>): string {
  const parts = [label, ofSeeds === undefined ? undefined : `seed ${ofSeeds}`].filter((part) => part !== undefined);
  return parts.length === 0 ? name : `${name} [${parts.join(', ')}]`;
}

export function isFlaky(report: RunReport): boolean {
  return report.result.ok && report.retried !== undefined;
}

/** 0: all passed. 1: the game failed a check. 2: something could not be judged. */
export function exitCodeOf({ ok, suite }: Suite): 0 | 1 | 2 {
  if (ok) return 0;
  return suite.counts.error > 0 ? 2 : 1;
}

/** The suite with all of its runs in memory. */
export function wholeReport(suite: Suite): SuiteReport {
  return { ...suite, runs: [...suite.runs] };
}

/** The report with each of its absolute paths replaced: for results that move to another folder or machine. */
export function withPaths(report: RunReport, move: (path: string) => string): RunReport {
  const copy = structuredClone(report);
  const { screenshots, filmstrip = [], visual } = copy.result;
  for (const picture of [...screenshots, ...filmstrip]) picture.path = move(picture.path);
  for (const check of visual) {
    for (const side of ['expected', 'actual', 'diff'] as const) check[side] &&= move(check[side]);
  }
  const { control, audit = [] } = copy.result;
  for (const run of [copy, control, ...audit, ...(copy.retried ?? [])])
    if (run?.reportPath) run.reportPath = move(run.reportPath);
  return copy;
}

/** The routine's own file, then those of the routines that it called. */
export function routineFilesOf({ result }: RunReport): string[] {
  const spans = [result.outcome, ...result.steps, ...result.expectations].map(({ span }) => span?.file);
  return [...new Set([result.routine.file, ...spans])].filter((file) => file !== undefined);
}

/** Where a command's folder keeps the text that a routine file had in this run. */
export function routineCopy({ revision }: RunReport, file: string): string | undefined {
  const hash = revision[file] ?? '';
  return /^[0-9a-f]{64}$/.test(hash) ? `sources/${hash}.txt` : undefined;
}

export function labelOf({ name, file, case: label, args, ofSeeds }: RunLabel): RunLabel {
  return { name, file, case: label, args, ofSeeds };
}
