import type { RunReport } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import type { Rig } from '../rig.ts';
import { Session, type SessionOptions } from '../session/session.ts';
import { type PlayOptions, playRoutine } from './play-routine.ts';

export interface FreshOptions extends SessionOptions, PlayOptions {
  /** Called when the run has been judged, while its game is still there. */
  beforeClose?(session: Session): Promise<void>;
}

/** Starts the game afresh, plays the routine once and closes the game. */
export async function playFresh(rig: Rig, routine: Routine, options: FreshOptions): Promise<RunReport> {
  const session = new Session(rig, routine, options);
  try {
    const report = await playRoutine(session, routine, options);
    await options.beforeClose?.(session);
    return report;
  } finally {
    await session.close();
  }
}
