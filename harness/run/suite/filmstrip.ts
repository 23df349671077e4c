// A run draws almost none of its frames. It repeats exactly, though, so a failure can be filmed afterwards.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { RunReport, Screenshot } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import { runRoutine } from '../play/run-routine.ts';
import type { Rig } from '../rig.ts';
import type { RunPlace } from './results.ts';

/** A suite in which everything fails has one cause, and would take many times as long. */
export const MOST_FILMSTRIPS = 20;
const SECONDS = 3;
const PICTURES = 24;

/** Frames of the last seconds, closer together towards the end. */
function filmFrames(end: number, fps: number): number[] {
  const reach = Math.min(end, Math.round(SECONDS * fps));
  const back = Array.from({ length: PICTURES }, (_, n) => Math.round(reach * (1 - n / (PICTURES - 1)) ** 1.6));
  return [...new Set(back.map((frames) => end - frames))];
}

export function canBeFilmed({ result }: RunReport): boolean {
  const { status, outcome, determinism, filmstrip } = result;
  const isReplayable = determinism.exact && outcome.kind !== 'hang' && outcome.kind !== 'control';
  return status === 'fail' && isReplayable && outcome.frame > 0 && !filmstrip;
}

/** Undefined unless the replay fails in the same way on the same bytes. */
export async function filmFailure(
  rig: Rig,
  routine: Routine,
  report: RunReport,
  place: Omit<RunPlace, 'onProgress'> & { signal?: AbortSignal },
): Promise<Screenshot[] | undefined> {
  const { clock, game, fps } = routine.settings;
  if (clock === 'real' || game.kind === 'attach') return undefined;
  const { outcome } = report.result;
  const runDir = path.join(place.runDir, 'film');
  const replay = await runRoutine(rig, routine, { ...place, runDir, filmstrip: filmFrames(outcome.frame, fps) });

  const essence = ({ revision, result }: RunReport): unknown[] => [revision, result.outcome.kind, result.outcome.frame];
  if (!isDeepStrictEqual(essence(replay), essence(report))) {
    await rm(runDir, { recursive: true, force: true });
    return undefined;
  }
  const pictures = replay.result.screenshots.filter(({ name }) => name.startsWith('film-') || name === 'final');
  const byFrame = new Map(pictures.filter(({ frame }) => frame <= outcome.frame).map((shot) => [shot.frame, shot]));
  return [...byFrame.values()];
}
