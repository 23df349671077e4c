import type { RunReport } from '../../model/results.ts';
import { hasMonkey, type Routine } from '../../model/routine.ts';
import type { Rig } from '../rig.ts';
import { byPlayingAgain } from './find-hang.ts';
import { type FreshOptions, playFresh } from './play-fresh.ts';

/** Plays the routine on a fresh start, and then its control run if it has one. Whatever happens is in the report. */
export async function runRoutine(rig: Rig, routine: Routine, options: FreshOptions): Promise<RunReport> {
  if (!hasMonkey(routine)) return playWithControl(rig, routine, options);
  const { hunt } = await import('../monkey/hunt.ts');
  return hunt(rig, routine, options, (noted) => playWithControl(rig, noted, options));
}

async function playWithControl(rig: Rig, routine: Routine, given: FreshOptions): Promise<RunReport> {
  const options = { ...given, findHang: byPlayingAgain(rig, routine, given) };
  if (!routine.control) return playFresh(rig, routine, options);
  const { ControlRun } = await import('./control.ts');
  const control = new ControlRun(routine);
  const report = await playFresh(rig, routine, { ...options, playInput: control.timeInput });
  return control.judge(report, rig, options);
}
