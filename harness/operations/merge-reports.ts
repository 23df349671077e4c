import { copyFile, mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { Suite } from '../model/events.ts';
import type { RunReport, SuiteReport } from '../model/results.ts';
import { routineCopy, routineFilesOf, wholeReport, withPaths } from '../model/runs.ts';
import { projectRoot } from '../routine/index.ts';
import { outputFolder } from '../run/suite/output-folder.ts';
import { type OutputOptions, Results } from '../run/suite/results.ts';
import { newestShards, shardProblems } from '../run/suite/shard-sets.ts';
import { readResults } from '../run/suite/stored-results.ts';
import { HarnessError, writeFailed } from '../support/errors.ts';
import { isInside } from '../support/files.ts';
import { withResultsAt } from './artifact.ts';

const COMMAND = 'merge-reports';

export interface MergeOptions extends OutputOptions {
  /** Folders, zips or results files. None means the shards that were last run in this project. */
  from?: string[];
}

/** Joins the results of shards into one command's. A missing shard is one more run, with an error. */
export async function mergeReports(options: MergeOptions = {}): Promise<SuiteReport> {
  return wholeReport(await mergeLazily(options));
}

export async function mergeLazily(options: MergeOptions): Promise<Suite> {
  const { cwd = process.cwd(), from = [] } = options;
  const root = projectRoot(cwd);
  const places = from.length > 0 ? from.map((place) => path.resolve(cwd, place)) : [outputFolder(root, cwd)];

  return withResultsAt(places, async (files) => {
    const found = await Promise.all(files.map(readResults));
    const originals = found.filter(({ suite }) => suite.command !== COMMAND);
    const parts = from.length > 0 ? (originals.length > 0 ? originals : found) : newestShards(found);
    if (parts.length === 0) throw new HarnessError('usage', 'No shard was run here. Name the folders to merge.');
    parts.sort((a, b) => (a.suite.shard?.index ?? 0) - (b.suite.shard?.index ?? 0));

    const total = parts.reduce((sum, { runs }) => sum + runs.length, 0);
    const wallMs = Math.max(...parts.map(({ suite }) => suite.wallMs));
    const results = await Results.open({ ...options, command: COMMAND, root, total, workers: 0, wallMs });
    for (const { name, message } of shardProblems(parts)) {
      await results.recordError({ name }, new HarnessError('bad_shards', message));
    }
    for (const { suite, runs } of parts) {
      results.leaveOut('notRun', suite.counts.notRun);
      results.leaveOut('unchanged', suite.counts.unchanged);
      for (const run of runs) {
        await results.record(run.result.routine, ({ runDir }) => bring(run, suite.folder, runDir, results.folder));
      }
    }
    return results.finish();
  });
}

/** Copies a run's files from its shard's folder. One that did not come along is a warning: the verdict stands. */
async function bring(run: RunReport, shardFolder: string, runDir: string, folder: string): Promise<RunReport> {
  const oldDir = run.reportPath ? path.dirname(run.reportPath) : shardFolder;
  const copies = new Map<string, string>();
  const moved = withPaths({ ...run, reportPath: undefined }, (file) => {
    const to = path.join(runDir, path.relative(isInside(oldDir, file) ? oldDir : shardFolder, file));
    copies.set(file, to);
    return to;
  });
  for (const [file, to] of copies) {
    if (!(await copy(file, to))) moved.result.warnings.push(`${path.basename(file)} was not among the shard's files.`);
  }
  for (const file of routineFilesOf(run)) {
    const text = routineCopy(run, file);
    if (text) await copy(path.join(shardFolder, text), path.join(folder, text));
  }
  return moved;
}

/** False when there is no such file. */
async function copy(file: string, to: string): Promise<boolean> {
  try {
    await mkdir(path.dirname(to), { recursive: true });
    await copyFile(file, to);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw writeFailed(to, error);
  }
}
