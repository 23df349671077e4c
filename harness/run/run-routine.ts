import type { RunReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import { type PlayOptions, playRoutine } from './play-routine.ts';
import type { Rig } from './rig.ts';
import { Session, type SessionOptions } from './session.ts';

export type RunRoutineOptions = SessionOptions & PlayOptions;

/** Starts the game afresh, plays the routine and closes the game. Whatever happens is in the report: it never throws. */
export async function runRoutine(rig: Rig, routine: Routine, options: RunRoutineOptions): Promise<RunReport> {
  const session = new Session(rig, routine, options);
  try {
    return await playRoutine(session, routine, options);
  } finally {
    await session.close();
  }
}
