import path from 'node:path';
import type { Suite } from '../model/events.ts';
import type { SuiteReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import { wholeReport } from '../model/runs.ts';
import type { AppGame } from '../model/settings.ts';
import { parseHttpCheck } from '../packaged/backend.ts';
import { loadProject, type Selection, selectRoutines } from '../routine/index.ts';
import { FirstBoot, SMOKE } from '../run/app/first-boot.ts';
import { runRoutine } from '../run/play/run-routine.ts';
import { type OutputOptions, Results } from '../run/suite/results.ts';
import { type Play, runSuite } from '../run/suite/suite.ts';
import { type WarmOptions, withRig } from '../run/warm.ts';

const DEFAULT_TAG = 'packaged';
const WATCH_MS = 2000;

export interface VerifyPackagedOptions extends OutputOptions, WarmOptions {
  /** An installer, an archive, an unpacked app or a web build. */
  artifact: string;
  /** Routines to play on it. By default, those tagged `packaged`. */
  names?: string[];
  args?: Record<string, unknown>;
  /** Files in the package, and the sha256 that each must have. */
  expect?: Record<string, string>;
  /** The program or page to start, where the package does not say. */
  executable?: string;
  /** Part of the title or URL of the game's window. */
  window?: string;
  /** Checks of the app's own server: a path or URL, and after a space the text that it must answer with. */
  http?: string[];
  /** How long the first boot is watched once the game's window has loaded. */
  watchMs?: number;
  signal?: AbortSignal;
}

/** Unpacks an artifact, watches its first boot, and plays routines on it. A failure is an answer; bad options throw. */
export async function verifyPackaged(options: VerifyPackagedOptions): Promise<SuiteReport> {
  return wholeReport(await verifyLazily(options));
}

/** As `verifyPackaged`, but the reports stay on disk until they are read. */
export async function verifyLazily(options: VerifyPackagedOptions): Promise<Suite> {
  const { cwd = process.cwd(), executable, expect, watchMs = WATCH_MS, signal } = options;
  const http = (options.http ?? []).map(parseHttpCheck);
  const game: AppGame = { kind: 'app', path: path.resolve(cwd, options.artifact), executable };
  const overrides = { game: { app: game.path }, window: options.window };
  const { root, settings, sources } = await loadProject(cwd, overrides);
  const { routines, invalid } = await select(options, cwd, overrides);

  const total = 1 + routines.length + invalid.length;
  const results = await Results.open({ ...options, command: 'verify:packaged', root, total });
  await withRig(options, async (rig) => {
    for (const { name, file, error } of invalid) await results.recordError({ name, file }, error);

    let window: string | undefined;
    const smoke = await results.record({ name: SMOKE, args: {} }, async ({ outDir, runDir }) => {
      const stage = await rig.stages.openApp({ root, game, expect, sources, outDir, signal }, game);
      try {
        const boot = new FirstBoot(rig, stage, { settings, runDir, watchMs, http, signal });
        const report = await boot.report();
        window = boot.window;
        return report;
      } finally {
        await stage.close();
      }
    });

    const inPackage = (routine: Routine): Routine => ({
      ...routine,
      settings: { ...routine.settings, game, window: routine.settings.window ?? window },
    });
    const play: Play = (routine, place) => runRoutine(rig, inPackage(routine), { ...place, expect, signal });
    // One at a time: an app may hold a fixed port, or allow only one instance.
    if (smoke.result.ok) await runSuite(routines, play, results, { workers: 1, signal });
    else results.leaveOut('notRun', routines.length);
  });
  return results.finish();
}

/** A project need not have any routine for its packages. */
function select({ names = [], args }: VerifyPackagedOptions, cwd: string, overrides: object): Promise<Selection> {
  const byTag = names.length === 0 && { tags: [DEFAULT_TAG], mayBeEmpty: true };
  return selectRoutines({ cwd, names, args, overrides, suite: true, ...byTag });
}
