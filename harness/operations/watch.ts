import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch as watchFiles } from 'chokidar';
import type { Suite } from '../model/events.ts';
import type { Routine } from '../model/routine.ts';
import { projectRoot, type Selection } from '../routine/index.ts';
import { Rig } from '../run/rig.ts';
import { browserStamp, type History, knownFiles, lastRunOf, settingsDigest } from '../run/suite/changed.ts';
import { isCommandFolder, outputFolder } from '../run/suite/output-folder.ts';
import { runKey } from '../run/suite/shards.ts';
import { asHarnessError, type HarnessError } from '../support/errors.ts';
import { isInside } from '../support/files.ts';
import { type Narrow, onlyChanged, type RunOptions, runSelection, select } from './run.ts';

/** Editors save in several writes, and formatters follow them. */
const SETTLE_MS = 120;
const NEVER_A_SOURCE = /^(\..*|node_modules|coverage|.*\.(log|tmp)|.*~)$/;

export interface WatchOptions extends RunOptions {
  /** Ends the watch. */
  signal: AbortSignal;
  /** Called after each round of runs, or with the reason why there was none. */
  onRound?(outcome: Suite | HarnessError): void;
}

/** Runs the routines, and then again those that a change of files may affect, until the signal. */
export async function watch(options: WatchOptions): Promise<void> {
  const { cwd = process.cwd(), signal } = options;
  const first = await select(options);
  const root = projectRoot(cwd);
  const rig = new Rig(options);
  const history: History = new Map();
  const changes = new Set<string>();
  let selection = first;

  const folders = [...new Set([root, ...first.routines.flatMap(foldersOf)])];
  const isOurs = writtenByRuns(options, outputFolder(root, cwd, options.out), root);
  const ignored = (file: string): boolean =>
    !folders.includes(file) && (NEVER_A_SOURCE.test(path.basename(file)) || isOurs(file, selection.routines));
  const watcher = watchFiles(folders, { ignoreInitial: true, ignored, ignorePermissionErrors: true });
  watcher.on('all', (event, file) => event.endsWith('Dir') || changes.add(file));

  const round = async (narrow?: Narrow): Promise<void> => {
    const suite = await runSelection(rig, selection, options, narrow);
    for (const run of suite.runs) history.set(runKey(run.result.routine), lastRunOf(run));
    options.onRound?.(suite);
  };
  const afterChange = async (files: string[]): Promise<void> => {
    selection = await select(options);
    const browser = browserStamp(options);
    const affected = selection.routines.filter((routine) => isAffected(routine, files, history, browser));
    if (affected.length > 0 || touchesInvalid(selection, files, root)) await round(async () => affected);
  };

  try {
    await once(watcher, 'ready');
    await round(onlyChanged(options));
    while (!signal.aborted) {
      if (changes.size === 0) await once(watcher, 'all', { signal });
      await sleep(SETTLE_MS, undefined, { signal });
      const files = [...changes];
      changes.clear();
      if (files.length > 0) await afterChange(files).catch((error) => options.onRound?.(asHarnessError(error)));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await Promise.all([watcher.close(), rig.close()]);
  }
}

function foldersOf({ root, settings: { game } }: Routine): string[] {
  const gameFolder = 'cwd' in game ? game.cwd : 'root' in game ? game.root : root;
  return isInside(root, gameFolder) ? [root] : [root, gameFolder];
}

/** What a round itself writes must not start the next: results, reporters' files and a build's output. */
function writtenByRuns(
  options: RunOptions,
  outDir: string,
  root: string,
): (file: string, routines: Routine[]) => boolean {
  const { cwd = process.cwd(), reporters = [] } = options;
  const reports = reporters.flatMap((choice) => (typeof choice === 'string' ? (/=(.+)/s.exec(choice)?.[1] ?? []) : []));
  const isBuilt = (file: string, { settings: { game } }: Routine): boolean =>
    game.kind === 'build' && !isInside(game.root, game.cwd) && isInside(game.root, file);
  return (file, routines) =>
    isCommandFolder(file) ||
    (file === outDir && !isInside(outDir, root)) ||
    reports.some((report) => path.resolve(cwd, report) === file) ||
    routines.some((routine) => isBuilt(file, routine));
}

function isAffected(routine: Routine, changed: string[], history: History, browser?: string): boolean {
  const last = history.get(runKey(routine));
  const known = knownFiles(routine, last);
  if (!known || last?.settingsDigest !== settingsDigest(routine, browser)) return true;
  const loaded = new Set(Object.keys(known).map((file) => path.resolve(routine.root, file)));
  return changed.some((file) => loaded.has(file));
}

function touchesInvalid({ invalid }: Selection, changed: string[], root: string): boolean {
  return invalid.some(({ file }) => changed.includes(path.resolve(root, file)));
}
