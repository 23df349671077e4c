import * as z from 'zod';
import type { Point } from '../model/geometry.ts';
import type { Place } from '../model/places.ts';
import type { Player } from '../model/player.ts';
import { defineStep } from './define.ts';
import { duration, place, placeProblem, text } from './fields.ts';
import { aimAt, button, lengthOf } from './pressing.ts';

const offset = { dx: z.number().optional(), dy: z.number().optional() };

type End = Place & { dx?: number; dy?: number };

const endOf = (to: string | End): End => (typeof to === 'string' ? { target: to } : to);
const isOffset = ({ dx, dy }: End): boolean => dx !== undefined || dy !== undefined;

function endProblem({ dx, dy, space: _space, ...rest }: End): string | undefined {
  if (isOffset({ dx, dy }))
    return Object.values(rest).some((field) => field !== undefined)
      ? 'takes dx and dy, or a place, not both'
      : undefined;
  return placeProblem(rest);
}

/** An offset is in the same units as a point, so it is measured between two points. */
async function offsetFrom(from: Point, { dx = 0, dy = 0, space }: End, player: Player): Promise<Point> {
  const { point: zero } = await player.aim({ x: 0, y: 0, space }, 'seen');
  const { point: far } = await player.aim({ x: dx, y: dy, space }, 'seen');
  return { x: from.x + far.x - zero.x, y: from.y + far.y - zero.y };
}

export const drag = defineStep({
  type: 'drag',
  description: 'Presses for a frame, moves on each frame of the duration (300 ms), and releases for a frame.',
  example: 'drag: { target: Card, to: { dx: 200, dy: 0 } }',
  fields: {
    ...place,
    to: z.union([text, z.strictObject({ ...place, ...offset })]).describe('A target, a point, or `{dx, dy}`.'),
    ...duration,
    button,
  },
  main: 'target',
  role: 'input',
  validate(step) {
    const problem = endProblem(endOf(step.to));
    return placeProblem(step) ?? (problem && `has a "to" that ${problem}`);
  },
  async run(step, player) {
    const { input } = player;
    const { button } = step;
    const frames = lengthOf(step, player, { ms: 300 });
    const end = { ...endOf(step.to), space: endOf(step.to).space ?? step.space };
    const { point: from } = await aimAt(step, player);
    await input.move(from);
    await input.press(from, { button });
    await player.advance(1);

    // Only now, because a place to drop something often shows once it is picked up.
    const to = isOffset(end) ? await offsetFrom(from, end, player) : (await player.aim(end, 'seen')).point;
    for (let frame = 1; frame <= frames; frame++) {
      const part = frame / frames;
      await input.move({ x: from.x * (1 - part) + to.x * part, y: from.y * (1 - part) + to.y * part });
      await player.advance(1);
    }
    await input.release({ button });
    await player.advance(1);
  },
});
