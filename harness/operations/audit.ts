import type { Suite } from '../model/events.ts';
import type { SuiteReport } from '../model/results.ts';
import { wholeReport } from '../model/runs.ts';
import { auditRoutine } from '../run/audit/audit-routine.ts';
import { Results } from '../run/suite/results.ts';
import { readSeeds, type Seeds } from '../run/suite/seeds.ts';
import { type Play, runSuite } from '../run/suite/suite.ts';
import { withRig } from '../run/warm.ts';
import { type RunOptions, rootOf, select, workersFor } from './run.ts';

type OfRunAlone = 'control' | 'coverage' | 'shard' | 'changed' | 'filmstrip' | 'retries' | 'seeds' | 'headed';

export interface AuditOptions extends Omit<RunOptions, OfRunAlone> {
  /** The other seeds to try. By default, the three after each routine's own. */
  seeds?: Seeds;
  /** False leaves out the run on the real clock, which takes as long as it would take a player. */
  realClock?: boolean;
}

/** Tests the tests. A routine fails if it passes without its input, or if two of its runs are not the same. */
export async function audit(options: AuditOptions = {}): Promise<SuiteReport> {
  return wholeReport(await auditLazily(options));
}

export async function auditLazily(options: AuditOptions): Promise<Suite> {
  const { cwd = process.cwd(), expect, signal, realClock } = options;
  const seeds = options.seeds === undefined ? undefined : readSeeds(options.seeds);
  const { routines, invalid } = await select({ ...options, seeds: undefined });
  const workers = workersFor(routines, options);
  const total = routines.length + invalid.length;

  return withRig(options, async (rig) => {
    const results = await Results.open({ ...options, command: 'audit', root: rootOf(routines, cwd), total, workers });
    for (const { name, file, error } of invalid) await results.recordError({ name, file }, error);
    const play: Play = (routine, place, worker) =>
      auditRoutine(rig.forWorker(worker), routine, { ...place, expect, signal, seeds, realClock });
    await runSuite(routines, play, results, { ...options, workers });
    return results.finish();
  });
}
