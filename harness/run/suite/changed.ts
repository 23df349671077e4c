// Which routines need not run again. Whenever there is doubt, a routine has changed.

import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type BrowserChoice, findBrowser } from '../../browser/find.ts';
import type { RunReport, SuiteReport } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { sha256 } from '../../support/files.ts';
import { cached } from '../../support/once.ts';
import { VERSION } from '../../support/package.ts';
import { hashOf } from '../../support/versions.ts';
import { commandFolders, RESULTS_FILE } from './output-folder.ts';
import { runKey } from './shards.ts';

/** What a routine's last run was about. `files` is absent when that is not all that its verdict depends on. */
export interface LastRun {
  ok: boolean;
  settingsDigest?: string;
  files?: Record<string, string>;
}

export type History = Map<string, LastRun>;

/** Changes when another browser would be started, or the same one after an upgrade. */
export function browserStamp(choice: BrowserChoice): string | undefined {
  try {
    const program = findBrowser(choice);
    return `${program} ${statSync(program).mtimeMs}`;
  } catch {
    // The run itself says that there is none.
    return undefined;
  }
}

/** `browser` is a stamp. */
export function settingsDigest({ settings, args, control, sources }: Routine, browser?: string): string {
  return sha256(JSON.stringify([settings, args, control, sources, browser, VERSION])).slice(0, 16);
}

export function lastRunOf(report: RunReport): LastRun {
  const { ok, determinism, newErrors, visual } = report.result;
  // A file that was missing is in no revision, and may exist by now.
  const missedFile = newErrors.some(({ kind }) => kind === 'load') || visual.some(({ status }) => status === 'missing');
  const isWhole = report.matchesDisk && determinism.exact && !missedFile;
  return {
    ok: ok && !report.retried,
    settingsDigest: report.settingsDigest,
    files: isWhole ? report.revision : undefined,
  };
}

/** The newest run of each routine, among the results that are kept. */
export async function readHistory(outDir: string): Promise<History> {
  const history: History = new Map();
  for (const folder of await commandFolders(outDir)) {
    try {
      const { runs }: SuiteReport = JSON.parse(await readFile(path.join(folder, RESULTS_FILE), 'utf8'));
      for (const run of runs) cached(history, runKey(run.result.routine), () => lastRunOf(run));
    } catch {
      // An unfinished command may have seen a failure that older results would hide.
      break;
    }
  }
  return history;
}

/** The files that a routine's verdict depends on, where they are all known: a bundler or a server reads others too. */
export function knownFiles(routine: Routine, last: LastRun | undefined): Record<string, string> | undefined {
  return routine.settings.game.kind === 'folder' ? last?.files : undefined;
}

/** Those that did not pass last time, with these settings, on the very files that are on disk now. */
export async function changedRoutines(routines: Routine[], history: History, browser?: string): Promise<Routine[]> {
  const hashes = new Map<string, Promise<string | undefined>>();

  const hasChanged = async (routine: Routine): Promise<boolean> => {
    const last = history.get(runKey(routine));
    const files = knownFiles(routine, last);
    if (!files || !last?.ok || last.settingsDigest !== settingsDigest(routine, browser)) return true;
    for (const [file, hash] of Object.entries(files)) {
      const absolute = path.resolve(routine.root, file);
      if ((await cached(hashes, absolute, () => hashOf(absolute))) !== hash) return true;
    }
    return false;
  };

  const changed: Routine[] = [];
  for (const routine of routines) if (await hasChanged(routine)) changed.push(routine);
  return changed;
}
