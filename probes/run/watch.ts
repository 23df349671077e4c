import type { Json } from '../../harness/model/json.ts';
import type { Series } from '../../harness/model/results.ts';
import type { Args } from '../../harness/model/routine.ts';
import { messageOf } from '../../harness/model/thrown.ts';
import { equal } from '../predicates/values.ts';
import type { GameView } from './game-view.ts';
import { toPlain } from './plain.ts';

const MAX_POINTS = 400;
const MAX_VALUES = 50;

/** Adds this frame's value of a node or an expression to its series. */
export function sample(all: Record<string, Series>, name: string, view: GameView, args: Args): void {
  const value = read(name, view, args);
  const series = Object.hasOwn(all, name) ? (all[name] as Series) : undefined;
  if (!series) {
    all[name] = { first: value, last: value, changes: 0, points: [[view.frame, value]] };
    widen(all[name], value);
    return;
  }
  if (equal(series.last, value)) return;
  series.last = value;
  series.changes++;
  widen(series, value);
  // Each time the points fill up, every other one goes, and from then on half as many are taken.
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2((series.changes + 1) / MAX_POINTS)));
  if (series.changes % stride !== 0) return;
  series.points.push([view.frame, value]);
  if (series.points.length > MAX_POINTS) series.points = series.points.filter((_, index) => index % 2 === 0);
}

function read(name: string, view: GameView, args: Args): Json {
  try {
    // Asking the scene costs a walk, which a plain expression should not pay.
    const node = /[$()[\]=<>]/.test(name) ? undefined : view.scene.sample(name);
    return toPlain(node ?? view.expressions.evaluate(name, args), { most: MAX_VALUES });
  } catch (error) {
    return `unreadable: ${messageOf(error)}`;
  }
}

function widen(series: Series, value: Json): void {
  if (typeof value !== 'number') return;
  series.min = Math.min(series.min ?? value, value);
  series.max = Math.max(series.max ?? value, value);
}
