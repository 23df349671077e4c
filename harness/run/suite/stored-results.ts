// Results that an earlier command left, on this machine or in a downloaded artifact.
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import * as z from 'zod';
import { FORMAT_VERSION, type SuiteReport } from '../../model/results.ts';
import { withPaths } from '../../model/runs.ts';
import { HarnessError, messageOf } from '../../support/errors.ts';
import { isInside } from '../../support/files.ts';
import { once } from '../../support/once.ts';
import { builtFile } from '../../support/package.ts';
import { commandFolders, isCommandFolder, RESULTS_FILE } from './output-folder.ts';

const schema = once(async () => z.fromJSONSchema(await readJson(builtFile('schemas/report.json'))));

async function readJson<T>(file: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await readFile(file)));
}

/** The results file of the newest command. An older one never stands in for it: its pictures are of other files. */
export async function lastResults(outDir: string): Promise<string> {
  const [newest] = await commandFolders(outDir);
  if (!newest) throw new HarnessError('usage', `There are no results in ${outDir}. Run "harness run" first.`);
  const file = path.join(newest, RESULTS_FILE);
  if (existsSync(file)) return file;
  throw new HarnessError('usage', `The last command is still running, or was cut short: there is no ${file}.`);
}

/** The results files at a place that a user named: one such file, or a folder with any number at any depth. */
export async function findResults(place: string): Promise<string[]> {
  const stats = await stat(place).catch(() => undefined);
  if (!stats) throw new HarnessError('usage', `There is no ${place}.`);
  if (!stats.isDirectory()) return [place];
  const found = await glob(`**/${RESULTS_FILE}`, { cwd: place, ignore: ['**/node_modules/**'] });
  if (found.length === 0) throw new HarnessError('usage', `There is no ${RESULTS_FILE} in ${place}.`);
  return found.sort().map((file) => path.join(place, file));
}

/** Reads and checks a results file. Every path in the answer is inside the folder where its pictures now are. */
export async function readResults(file: string): Promise<SuiteReport> {
  const refuse = (why: string): never => {
    throw new HarnessError('usage', `${file} is not a results file of harness: ${why}.`);
  };
  const stored = await readJson<SuiteReport>(file).catch((error) => refuse(messageOf(error)));
  if (stored?.formatVersion !== FORMAT_VERSION) refuse(`its formatVersion is not ${FORMAT_VERSION}`);
  const [issue] = (await schema()).safeParse(stored).error?.issues ?? [];
  if (issue) refuse(`at ${issue.path.join('.')}, ${issue.message}`);

  // What `--json` printed may be saved anywhere, while results.json travels with its pictures.
  const isPrinted = path.basename(file) !== RESULTS_FILE && isCommandFolder(stored.suite.folder);
  const folder = isPrinted && existsSync(stored.suite.folder) ? path.resolve(stored.suite.folder) : path.dirname(file);
  const move = (old: string): string => {
    // Written on any system, and Windows' rules read both kinds of separator.
    const moved = path.join(folder, ...path.win32.relative(stored.suite.folder, old).split('\\'));
    return isInside(folder, moved) ? moved : refuse(`it points to ${old}, outside its own folder`);
  };
  return { ...stored, suite: { ...stored.suite, folder }, runs: stored.runs.map((run) => withPaths(run, move)) };
}

/** The newest results at a place that the user named, or else those of the last command. */
export async function readNewestResults(outDir: string, place?: string): Promise<SuiteReport> {
  const files = place === undefined ? [await lastResults(outDir)] : await findResults(place);
  const all = await Promise.all(files.map(readResults));
  return all.reduce((newest, each) => (each.suite.startedAt > newest.suite.startedAt ? each : newest));
}
