// Nearly every run is faster without the debugger. One that hangs is played again with it, to see where.
import path from 'node:path';
import { hasMonkey, type Routine } from '../../model/routine.ts';
import { orGiveUp } from '../../support/abortable.ts';
import type { Rig } from '../rig.ts';
import { Session, type SessionOptions } from '../session/session.ts';
import { playRoutine } from './play-routine.ts';

/** The second play is taken to have reached the hang once it has had three times as long as the first, and this. */
const SPARE_MS = 3000;

export interface FindHangOptions extends SessionOptions {
  runDir: string;
  signal?: AbortSignal;
}

export function byPlayingAgain(rig: Rig, routine: Routine, options: FindHangOptions): SessionOptions['findHang'] {
  // A monkey takes notes as it plays, and its hunt tells faults apart by their place.
  if (hasMonkey(routine)) return undefined;
  const { outDir, expect, signal } = options;
  return async (afterMs) => {
    const session = new Session(rig, routine, { outDir, expect });
    const runDir = path.join(options.runDir, 'replay');
    const playing = playRoutine(session, routine, { runDir, signal, finalPicture: false });
    try {
      const hasEnded = await orGiveUp(playing, 3 * afterMs + SPARE_MS);
      return (hasEnded && !session.page?.isDead) || !session.page ? undefined : await session.hang();
    } finally {
      if (session.page) session.page.isReusable = false;
      await session.close();
    }
  };
}
