import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { nearNames } from '../model/near.ts';
import type { RunReport, SuiteReport, VisualCheck } from '../model/results.ts';
import { projectRoot } from '../routine/index.ts';
import { outputFolder } from '../run/suite/output-folder.ts';
import { lastResults, readResults } from '../run/suite/stored-results.ts';
import { unusedBaselines } from '../run/suite/unused-baselines.ts';
import { HarnessError, messageOf } from '../support/errors.ts';
import { isInside, relativeTo } from '../support/files.ts';
import { cached } from '../support/once.ts';
import { didYouMean } from '../support/words.ts';
import { removeBaseline, stemOf, writeBaseline } from '../visual/baselines.ts';
import { blankColour } from '../visual/picture.ts';
import { withResultsAt } from './artifact.ts';

const NO_PICTURES = 'Those results have no matchScreenshot. Run a routine that has one, or name results with --from.';

export interface ApproveOptions {
  cwd?: string;
  /** Routines, by name or file. None means all. */
  names?: string[];
  /** The names of pictures. None means all. */
  pictures?: string[];
  /** A CI artifact (a folder or a zip) or a results file. By default, the last command's results. */
  from?: string;
  /** The folder of results, if the last command was given one. */
  out?: string;
  /** Takes a picture that would be refused as doubtful. */
  force?: boolean;
  /** Deletes the baselines that no routine uses. Without `names`, `pictures` or `from`, it approves nothing. */
  prune?: boolean;
  /** Says what would be done. */
  dryRun?: boolean;
}

/** Paths are relative to the project root. */
export interface Approval {
  ok: boolean;
  approved: { baseline: string; was: VisualCheck['status'] }[];
  refused: { baseline: string; reason: string }[];
  pruned: string[];
}

/** One `matchScreenshot` as it was played. */
interface Sighting {
  run: RunReport;
  check: VisualCheck;
}

/** Takes the pictures of an earlier run as baselines, without running anything. */
export async function approve(options: ApproveOptions = {}): Promise<Approval> {
  const { cwd = process.cwd(), names = [], pictures = [], from, prune, dryRun } = options;
  const root = projectRoot(cwd);
  const approval: Approval = { ok: true, approved: [], refused: [], pruned: prune ? await unusedBaselines(root) : [] };

  const takeFrom = async (files: string[]): Promise<void> => {
    const sightings = newestSightings(await Promise.all(files.map(readResults)), root);
    for (const [file, seen] of choose(sightings, root, options)) await take(file, seen, root, options, approval);
  };
  if (from !== undefined) await withResultsAt([path.resolve(cwd, from)], takeFrom);
  else if (!prune || names.length + pictures.length > 0) {
    await takeFrom([await lastResults(outputFolder(root, cwd, options.out))]);
  }
  approval.pruned = approval.pruned.filter((file) => !approval.approved.some(({ baseline }) => baseline === file));
  if (!dryRun) for (const baseline of approval.pruned) await removeBaseline(root, baseline);
  return { ...approval, ok: approval.refused.length === 0 };
}

/** By the baseline's absolute path, what the newest command that checked it saw. */
function newestSightings(suites: SuiteReport[], root: string): Map<string, Sighting[]> {
  const newest = new Map<string, Sighting[]>();
  for (const { runs } of suites.toSorted((a, b) => Date.parse(a.suite.startedAt) - Date.parse(b.suite.startedAt))) {
    const own = new Map<string, Sighting[]>();
    for (const run of runs) {
      for (const check of run.result.visual) {
        cached(own, path.resolve(root, run.project ?? '', check.baseline), () => []).push({ run, check });
      }
    }
    for (const [file, seen] of own) newest.set(file, seen);
  }
  return newest;
}

function choose(all: Map<string, Sighting[]>, root: string, options: ApproveOptions): [string, Sighting[]][] {
  const { cwd = process.cwd(), names = [], pictures = [] } = options;
  if (all.size === 0) throw new HarnessError('usage', NO_PICTURES);

  const keep = (
    from: [string, Sighting[]][],
    wanted: string[],
    noun: string,
    namesOf: (seen: Sighting) => string[],
  ) => {
    const known = new Set(from.flatMap(([, seen]) => seen.flatMap(namesOf)));
    const unknown = wanted.find((name) => !known.has(name));
    if (unknown !== undefined) {
      const hint = didYouMean(nearNames(unknown, known)) ?? 'Run it first, or name other results with --from.';
      throw new HarnessError('usage', `Those results have no ${noun} "${unknown}". ${hint}`);
    }
    return from.filter(
      ([, seen]) => wanted.length === 0 || seen.flatMap(namesOf).some((name) => wanted.includes(name)),
    );
  };
  const routines = names.map((name) =>
    /\.(ya?ml|json)$/i.test(name) ? relativeTo(root, path.resolve(cwd, name)) : name,
  );
  const ofRoutines = keep([...all], routines, 'picture of a routine', ({ run }) => {
    const { name, file } = run.result.routine;
    return file ? [name, path.posix.join(run.project ?? '', file)] : [name];
  });
  return keep(ofRoutines, pictures, 'picture named', ({ check }) => [check.name]);
}

async function take(
  file: string,
  seen: Sighting[],
  root: string,
  options: ApproveOptions,
  approval: Approval,
): Promise<void> {
  const { check, run } = seen.find((each) => each.check.status !== 'match') ?? {};
  if (!check?.actual || !check.origin || !run) return;
  const baseline = relativeTo(root, file);
  let png: Buffer;
  try {
    if (!stemOf(check.baseline) || !isInside(root, file)) throw new Error("is not for this project's baselines");
    png = await readPicture(check.actual);
    const doubt = await doubtAbout(png, run, seen);
    if (doubt && !options.force) throw new Error(`${doubt}. To take it all the same, add --force`);
  } catch (error) {
    approval.refused.push({ baseline, reason: `The picture ${messageOf(error)}.` });
    return;
  }
  if (!options.dryRun) await writeBaseline(file, png, check.origin);
  approval.approved.push({ baseline, was: check.status });
}

function readPicture(file: string): Promise<Buffer> {
  return readFile(file).catch((error) => Promise.reject(new Error(`cannot be read: ${messageOf(error)}`)));
}

async function doubtAbout(png: Buffer, run: RunReport, seen: Sighting[]): Promise<string | undefined> {
  const colour = blankColour(png);
  if (colour) return `is all one colour, ${colour}, as when a game has drawn nothing`;
  if (run.changedDuringRun.length > 0) return 'was taken while files of the game were being changed';
  for (const { check } of seen) {
    const isSame = check.actual !== undefined && png.equals(await readPicture(check.actual));
    if (!isSame) return `is not what another step of that name saw, on frame ${check.frame}: give each its own name`;
  }
  return undefined;
}
