// Whether a node moved as the caller expected it to.
import type { NodeInfo, Vector } from '../model/nodes.ts';
import type { Expectation } from '../model/results.ts';

export const MOTIONS = ['forward', 'backward', 'sideways', 'moving', 'still', 'activity'] as const;
export type Motion = (typeof MOTIONS)[number];

/** Less than this is standing still. */
const LEAST_DISTANCE = 0.5;
/** How nearly travel has to follow a direction, as a dot product. */
const LEAST_ALIGNMENT = 0.7;

export interface Sighting {
  before?: NodeInfo;
  after?: NodeInfo;
  /** It, or the number of its children, changed on some frame in between. */
  stirred: boolean;
  /** What was sampled of it in between. */
  samples?: unknown[];
}

export function judgeMotion(name: string, motion: Motion, sighting: Sighting): Expectation {
  const [ok, detail] = motion === 'activity' ? activity(sighting) : travel(motion, sighting);
  return { label: `${name} ${motion}`, ok, detail };
}

function activity({ before, after, stirred }: Sighting): [boolean, string] {
  if (!before && !after && !stirred) return [false, 'there is no single such node'];
  const active = stirred || JSON.stringify(before) !== JSON.stringify(after);
  return [active, active ? 'it changed' : 'nothing about it changed'];
}

function travel(motion: Exclude<Motion, 'activity'>, { before, after, samples = [] }: Sighting): [boolean, string] {
  if (!before || !after) return [false, `there was no single such node ${before ? 'afterwards' : 'before'}`];
  if (!before.position || !after.position) return [false, 'it has no position'];
  const [from, to] = [parts(before.position), parts(after.position)];
  const moved = to.map((part, axis) => part - (from[axis] ?? 0));
  const distance = Math.hypot(...moved);
  const hasMoved = distance >= LEAST_DISTANCE;
  // A jump ends where it began.
  const away = (place: Vector): number => Math.hypot(...parts(place).map((part, axis) => part - (from[axis] ?? 0)));
  const farthest = Math.max(distance, ...samples.filter(isPlace).map(away));
  const cameBack = !hasMoved && farthest >= LEAST_DISTANCE;
  const detail = cameBack ? `it moved ${farthest.toFixed(1)} away, and came back` : `it moved ${distance.toFixed(1)}`;
  if (motion === 'still') return [farthest < LEAST_DISTANCE, detail];
  if (motion === 'moving' || !hasMoved) return [hasMoved, detail];
  if (!after.forward) return [false, `${detail}, but its engine does not say which way it faces`];

  const facing = parts(after.forward);
  const along =
    moved.reduce((sum, part, axis) => sum + part * (facing[axis] ?? 0), 0) / (distance * Math.hypot(...facing));
  const alignment = { forward: along, backward: -along, sideways: Math.sqrt(Math.max(0, 1 - along ** 2)) }[motion];
  return [alignment >= LEAST_ALIGNMENT, `${detail}, at a dot product of ${along.toFixed(2)} with its forward`];
}

const isPlace = (sample: unknown): sample is Vector => typeof (sample as Partial<Vector> | null)?.x === 'number';

function parts({ x, y, z = 0 }: Vector): number[] {
  return [x, y, z];
}
