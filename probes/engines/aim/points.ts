import type { Point } from '../../../harness/model/geometry.ts';
import type { Located, Need } from '../../../harness/model/nodes.ts';
import type { Coordinate, Place } from '../../../harness/model/places.ts';
import { show } from '../../predicates/values.ts';
import { sources } from '../graph.ts';
import { contains } from '../page/rects.ts';
import { Surface } from '../page/surface.ts';
import { views } from '../realm.ts';

type Evaluate = (js: string) => unknown;

/** A number, or a percentage of `whole`. */
interface Amount {
  value: number;
  percent: boolean;
}

function amountOf(coordinate: Coordinate | undefined, evaluate: Evaluate): Amount {
  const given = typeof coordinate === 'object' ? evaluate(coordinate.js) : coordinate;
  const percent = typeof given === 'string' && given.endsWith('%');
  const value = percent ? Number(given.slice(0, -1)) : given;
  if (typeof value === 'number' && Number.isFinite(value)) return { value, percent };
  const what = typeof coordinate === 'object' ? coordinate.js : 'a coordinate';
  throw new Error(`${what} is ${show(given)}, which is neither a number nor a percentage`);
}

function fromWorld(point: Point): { surface: Surface; point: Point } {
  for (const { reader, view } of sources()) {
    const projected = reader.fromWorld?.(point);
    if (!projected) continue;
    const canvas = reader.canvas?.() as HTMLCanvasElement | undefined;
    return { surface: canvas ? Surface.of(canvas) : Surface.largest([view]), point: projected };
  }
  throw new Error('`space: world` needs an engine with a 2D camera, and none was found');
}

/** Where a point is. A percentage is of the canvas, also where numbers are in the world. */
export function locatePoint(place: Place, need: Need, evaluate: Evaluate): Located {
  const [x, y] = [amountOf(place.x, evaluate), amountOf(place.y, evaluate)];
  const given = { x: x.value, y: y.value };
  const { surface, point } =
    place.space === 'world' && !(x.percent && y.percent)
      ? fromWorld(given)
      : { surface: place.space === 'page' ? new Surface(window) : Surface.largest(views()), point: { ...given } };
  if (x.percent) point.x = (x.value / 100) * surface.extent.width;
  if (y.percent) point.y = (y.value / 100) * surface.extent.height;

  const written = [x, y].map(({ value, percent }) => `${Number(value.toFixed(2))}${percent ? '%' : ''}`);
  const label = `(${written.join(', ')})`;
  const viewport = new Surface(window).extent;
  if (need !== 'seen' && surface.canvas && !contains(viewport, surface.toViewport(point))) {
    surface.scrollTo({ ...point, width: 0, height: 0 });
  }
  const aimed = new Surface(surface.view, surface.canvas).toViewport(point);
  if (need !== 'seen' && !contains(viewport, aimed)) return { missing: `the point ${label} is off screen` };
  return { point: aimed, label };
}
