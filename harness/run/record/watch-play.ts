import { findKeyCode } from '../../browser/keys.ts';
import { offerToPlayer } from '../../browser/window.ts';
import type { TimedAct } from '../../model/recording.ts';
import type { Outcome } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { HarnessError } from '../../support/errors.ts';
import { playRoutine } from '../play/play-routine.ts';
import type { Rig } from '../rig.ts';
import { Session } from '../session/session.ts';
import type { RunPlace } from '../suite/results.ts';
import type { Play } from './steps.ts';
import { Take } from './take.ts';

/** What a person did, and what came of it. */
export interface HandPlay extends Play {
  take: Take;
  /** The game's error or hang, if that is what ended it. */
  fault?: Outcome;
  /** Keys that no step can press. */
  unknownKeys: string[];
}

export interface WatchOptions extends Omit<RunPlace, 'onProgress'> {
  frames: number;
  /** Ends the play, and keeps it. */
  signal?: AbortSignal;
  onPlaying?(): void;
}

/** Lets a person play in a window until it is closed, the signal comes, the frames run out or the game breaks. */
export async function watchPlay(rig: Rig, routine: Routine, options: WatchOptions): Promise<HandPlay> {
  const { outDir, runDir, signal } = options;
  const { viewport, fps } = routine.settings;
  const acts: TimedAct[] = [];
  const unknownKeys = new Set<string>();
  const take = new Take();

  const session = new Session(rig, routine, {
    outDir,
    beforeLoad(page) {
      page.recordInput();
      return offerToPlayer(page.tab, viewport);
    },
  });
  try {
    await session.start(signal).catch(async (ending) => {
      const outcome = await session.explain(ending);
      throw outcome ? new HarnessError('load_failed', `There is nothing to record. ${outcome.detail}`) : ending;
    });
    const conventions = await session.live.page.call('conventions');
    session.journal.onAct = (act) => {
      if (act.kind === 'key' && !findKeyCode(act.code)) unknownKeys.add(act.code);
      else acts.push(act);
    };
    options.onPlaying?.();
    const steps = [{ type: 'wait', frames: options.frames }];
    const { result } = await playRoutine(
      session,
      { ...routine, steps },
      { runDir, signal, onTrace: take.onTrace, finalPicture: false },
    );
    // The page may still be finishing a frame, which is no part of the play.
    Object.assign(session.journal, { onTrace: undefined, onAct: undefined });

    const { kind, frame } = result.outcome;
    const fault = kind === 'game-error' || kind === 'hang' ? result.outcome : undefined;
    // A play that was cut short was in the middle of a frame.
    const frames = kind === 'error' ? Math.max(take.frame, frame - 1) : frame;
    return { acts, frames, fps, conventions, take, fault, unknownKeys: [...unknownKeys] };
  } finally {
    await session.close();
  }
}
