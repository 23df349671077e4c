import type { SuiteReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import { wholeReport } from '../model/runs.ts';
import { inlineRoutine, type SelectOptions } from '../routine/index.ts';
import { runSmoke } from '../run/play/smoke.ts';
import { type OutputOptions, Results } from '../run/suite/results.ts';
import { type WarmOptions, withRig } from '../run/warm.ts';

export interface SmokeOptions extends OutputOptions, WarmOptions, Partial<Pick<SelectOptions, 'overrides'>> {
  /** 120 by default. */
  frames?: number;
  /** Root-relative paths and the sha256 that each must have. */
  expect?: Record<string, string>;
  signal?: AbortSignal;
}

/** Lets a game run with no routine. It fails on any error, a shader that did not link, or a last frame of one colour. */
export async function smoke(options: SmokeOptions = {}): Promise<SuiteReport> {
  const { cwd = process.cwd(), frames = 120, overrides, expect, signal } = options;
  const loaded = await inlineRoutine({ cwd, name: 'smoke', body: { steps: [{ type: 'wait', frames }] }, overrides });
  const routine = overrides && 'game' in overrides && overrides.game ? withoutRefs(loaded) : loaded;
  const results = await Results.open({ ...options, command: 'smoke', root: routine.root, total: 1 });
  await withRig(options, (rig) =>
    results.record(routine, (place) => runSmoke(rig, routine, { ...place, expect, signal })),
  );
  return wholeReport(await results.finish());
}

/** The project's `refs` may name modules that another game, such as its own build, lacks. Only `ready` needs them. */
function withoutRefs(routine: Routine): Routine {
  const { settings } = routine;
  return settings.ready ? routine : { ...routine, settings: { ...settings, refs: {}, state: undefined } };
}
