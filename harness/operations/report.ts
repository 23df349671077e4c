import { spawn } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { HTML_FILE, writeHtml } from '../../reporters/html/index.ts';
import { jsonPieces } from '../../reporters/json.ts';
import type { RunReport, SuiteReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import { projectRoot, selectRoutines } from '../routine/index.ts';
import { canBeFilmed, filmFailure, MOST_FILMSTRIPS } from '../run/suite/filmstrip.ts';
import { addingTo, outputFolder, RESULTS_FILE } from '../run/suite/output-folder.ts';
import { saveReport } from '../run/suite/results.ts';
import { readNewestResults } from '../run/suite/stored-results.ts';
import { withRig } from '../run/warm.ts';
import { writeWhole } from '../support/files.ts';

export interface ReportOptions {
  cwd?: string;
  /** A folder of results or a results file. By default, the last command's results. */
  from?: string;
  /** The folder of results, if the last command was given one. */
  out?: string;
  /** Replays the last command's failures for their filmstrips, if their files are unchanged. On by default. */
  filmstrip?: boolean;
  browser?: string;
  /** Shows the page in the default browser. */
  open?: boolean;
  signal?: AbortSignal;
}

/** Writes the HTML report of results that exist, and gives its path. */
export async function report(options: ReportOptions = {}): Promise<{ file: string }> {
  const { cwd = process.cwd(), from, filmstrip = true } = options;
  const outDir = outputFolder(projectRoot(cwd), cwd, options.out);
  const results = await readNewestResults(outDir, from && path.resolve(cwd, from));
  const { folder, command } = results.suite;
  const file = path.join(folder, HTML_FILE);

  await addingTo(folder, async () => {
    // Results from elsewhere are only ever shown: they do not get to say what is run here.
    if (filmstrip && from === undefined && command === 'run') await addFilmstrips(results, outDir, options);
    await writeHtml(results, file);
  });
  if (options.open) openInBrowser(file);
  return { file };
}

async function addFilmstrips(results: SuiteReport, outDir: string, options: ReportOptions): Promise<void> {
  const failures = results.runs.filter(canBeFilmed).slice(0, MOST_FILMSTRIPS);
  if (failures.length === 0) return;
  await withRig({ browser: options.browser }, async (rig) => {
    for (const run of failures) {
      const routine = await reload(run, results.suite.root);
      if (!routine || !run.reportPath) continue;
      const place = { outDir, runDir: path.dirname(run.reportPath), signal: options.signal };
      run.result.filmstrip = await filmFailure(rig, routine, run, place);
      await saveReport(run);
    }
  });
  await writeWhole(path.join(results.suite.folder, RESULTS_FILE), jsonPieces(results));
}

async function reload({ result, project = '' }: RunReport, root: string): Promise<Routine | undefined> {
  const { file, args, seed, case: label } = result.routine;
  if (!file) return undefined;
  const wanted = { cwd: path.resolve(root, project), names: [file], args, overrides: { seed } };
  const [routine] = (await selectRoutines(wanted).catch(() => undefined))?.routines ?? [];
  return routine && { ...routine, case: label };
}

/** As far as it can: the path is printed anyway. The browser is the user's, and outlives the command. */
function openInBrowser(file: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };
  const opener = openers[process.platform] ?? 'xdg-open';
  const child = spawn(opener, [pathToFileURL(file).href], { stdio: 'ignore', detached: true });
  child.on('error', () => {}).unref();
}
