// What the input steps share.
import * as z from 'zod';
import type { Aim, Need } from '../model/nodes.ts';
import type { Place } from '../model/places.ts';
import type { Player } from '../model/player.ts';
import type { Step } from '../model/routine.ts';
import { type Duration, framesOf } from './fields.ts';

export const PRESS: Duration = { frames: 3 };

export const button = z.enum(['left', 'middle', 'right']).default('left').describe('The mouse button.');

/** A step's length: its own, else what the engine's users expect, else `otherwise`. Input lasts at least a frame. */
export function lengthOf(step: Step & Duration, player: Player, otherwise: Duration): number {
  const { fps } = player.routine.settings;
  const conventional = { ms: player.conventions.durations[step.type] };
  return Math.max(1, framesOf(step, fps) ?? framesOf(conventional, fps) ?? framesOf(otherwise, fps) ?? 1);
}

export function hasPlace({ target, selector, x, y }: Place): boolean {
  return (target ?? selector ?? x ?? y) !== undefined;
}

/** Waits for a step's place, and notes in the report where that was. */
export async function aimAt(place: Place, player: Player, need?: Need): Promise<Aim> {
  const { target, selector, index, x, y, space } = place;
  const aim = await player.aim({ target, selector, index, x, y, space }, need);
  player.note(`${aim.label} at ${Math.round(aim.point.x)}, ${Math.round(aim.point.y)}`);
  return aim;
}
