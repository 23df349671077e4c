import type { NodeList } from '../model/nodes.ts';
import type { Routine } from '../model/routine.ts';
import { inlineRoutine, type SelectOptions, selectOne } from '../routine/index.ts';
import { playRoutine } from '../run/play/play-routine.ts';
import type { Rig } from '../run/rig.ts';
import { Session } from '../run/session/session.ts';
import { outputFolder } from '../run/suite/output-folder.ts';
import { type WarmOptions, withRig } from '../run/warm.ts';
import { HarnessError } from '../support/errors.ts';
import { ownedTempDir } from '../support/process.ts';

export interface TreeOptions extends WarmOptions, Partial<Pick<SelectOptions, 'cwd' | 'args' | 'overrides'>> {
  /** Played first. With none, the nodes are those of frame 0. */
  routine?: string;
  /** Only the nodes with these ids, names or types. */
  find?: string[];
  limit?: number;
  signal?: AbortSignal;
}

export interface Tree extends NodeList {
  frame: number;
  /** How the routine, or else the start, went. The nodes are listed after a failure too. */
  status: 'pass' | 'macro' | 'fail' | 'error';
  verdict: string;
}

async function routineOf({ cwd = process.cwd(), routine, args, overrides }: TreeOptions): Promise<Routine> {
  if (routine === undefined) return inlineRoutine({ cwd, name: 'tree', body: {}, overrides });
  return selectOne({ cwd, args, overrides }, routine);
}

/** The live nodes of the game, at frame 0 or after a routine (its first case, if it has several). */
export async function tree(options: TreeOptions = {}): Promise<Tree> {
  const routine = await routineOf(options);
  return withRig(options, (rig) => treeAfter(routine, rig, options));
}

async function treeAfter(routine: Routine, rig: Rig, options: TreeOptions): Promise<Tree> {
  const { cwd = process.cwd(), find, limit, signal } = options;
  const session = new Session(rig, routine, { outDir: outputFolder(routine.root, cwd) });
  const pictures = await ownedTempDir('tree');
  try {
    const report = await playRoutine(session, routine, { runDir: pictures.path, signal, finalPicture: false });
    const { status, verdict } = report.result;
    const { page } = session;
    // The nodes are what one needs to mend a stale routine.
    const isRefused = report.error !== undefined && report.error !== 'routine_stale' && !session.isStarted;
    if (!page || page.isDead || isRefused)
      throw new HarnessError(report.error ?? 'load_failed', report.message ?? verdict);
    const list = await page.call('nodes', { names: find, limit });
    return { ...list, frame: page.frame, status, verdict };
  } finally {
    await session.close();
    await pictures.remove();
  }
}
