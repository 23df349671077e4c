// The calls that paint on a 2D canvas: whether each can wait, whether it replaces the picture, and what text it hides.
import type { Rect } from '../../../harness/model/geometry.ts';
import { type Call, classOf } from '../call.ts';
import { observed } from '../canvases.ts';
import { type Painter, painters } from '../painter.ts';
import { IDENTITY, intersection, isUpright, mapRect, multiply, NOWHERE } from './geometry.ts';
import { alphaOf } from './opacity.ts';
import type { FlatPainter } from './painter.ts';
import type { Style } from './pen.ts';
import { isForeign, lend, type Still, stillOf } from './sources.ts';
import { drawText } from './text.ts';

export type FlatHandler = (painter: FlatPainter, call: Call) => unknown;

type Four = [number, number, number, number];

/** Converts arguments as the browser would, but now: an object may give another value later. */
export function toNumbers(args: unknown[], from: number, to: number): void {
  for (let at = from; at < to && at < args.length; at++) {
    if (typeof args[at] !== 'number') args[at] = +(args[at] as number);
  }
}

/** How much a draw hides of what it lands on, if what it draws has this alpha. */
function hiding(painter: FlatPainter, alpha: number): number {
  if (painter.get('filter') !== 'none') return 0;
  const operation = painter.get('globalCompositeOperation');
  if (operation === 'copy') return 1;
  return operation === 'source-over' || operation === 'destination-out' ? alpha * painter.get('globalAlpha') : 0;
}

/** Applies an upright rectangle of paint to the text under it, and says whether it replaces the whole picture. */
function cover(painter: FlatPainter, box: Rect, alpha: () => number): boolean {
  const { lettering, pen } = painter;
  if (!isUpright(pen.state.matrix) || !pen.state.clipIsBox) return false;
  if (painter.isAll(box) && alpha() === 1) {
    lettering.clear();
    painter.isFilled = painter.get('globalCompositeOperation') === 'source-over';
    return true;
  }
  if (!lettering.isEmpty) lettering.cover({ box: intersection(box, painter.open), alpha });
  return false;
}

function rectangle(draw: (painter: FlatPainter, call: Call, box: Rect) => void): FlatHandler {
  return (painter, call) => {
    if (call.args.length < 4) return call.run();
    toNumbers(call.args, 0, 4);
    const [x, y, width, height] = call.args as Four;
    return draw(painter, call, mapRect(painter.pen.state.matrix, x, y, width, height));
  };
}

const fillAlpha = (painter: FlatPainter): number => hiding(painter, alphaOf(painter.get('fillStyle')));

const clearRect = rectangle((painter, call, box) => {
  const replacesAll = cover(painter, box, () => 1);
  painter.isFilled = false;
  painter.draw(call, replacesAll);
});

const fillRect = rectangle((painter, call, box) => {
  const replacesAll = cover(painter, box, () => fillAlpha(painter));
  painter.drawWith('fillStyle', call, box, replacesAll);
});

const strokeRect = rectangle((painter, call, box) => painter.drawWith('strokeStyle', call, box));

/** Whether these arguments of `fill`, `stroke` or `clip` are sure to be taken. Lends their Path2D, if any. */
export function lendPath([first, second, ...rest]: unknown[]): boolean {
  const isRule = (rule: unknown): boolean => rule === undefined || rule === 'nonzero' || rule === 'evenodd';
  if (!(first instanceof Path2D)) return isRule(first);
  lend(first);
  return isRule(second) && rest.length === 0;
}

const fill: FlatHandler = (painter, call) => {
  const { pen, lettering, natives, current } = painter;
  const [first, second] = call.args as [Path2D | CanvasFillRule | undefined, CanvasFillRule?];
  const isPath2d = typeof first === 'object';
  if (!lendPath(call.args) || (!isPath2d && call.args.length > 1)) return painter.runNow(call, 'fill');
  const reach = isPath2d ? painter.open : pen.pathBox;
  if (!reach) return painter.drawWith('fillStyle', call, NOWHERE);
  if (!isPath2d && pen.pathIsBox) {
    const replacesAll = cover(painter, reach, () => fillAlpha(painter));
    return painter.drawWith('fillStyle', call, reach, replacesAll);
  }
  if (!lettering.isEmpty && pen.state.clipIsBox) {
    const includes = (x: number, y: number): boolean =>
      Reflect.apply(natives.isPointInPath, current, isPath2d ? [first, x, y, second] : [x, y, first]);
    lettering.cover({ box: intersection(reach, painter.open), alpha: () => fillAlpha(painter), includes });
  }
  return painter.drawWith('fillStyle', call, reach);
};

const stroke: FlatHandler = (painter, call) => {
  const isSure = call.args.length === 0 || (call.args[0] instanceof Path2D && lendPath(call.args));
  const reach = call.args.length === 0 ? (painter.pen.pathBox ?? NOWHERE) : undefined;
  return isSure ? painter.drawWith('strokeStyle', call, reach) : painter.runNow(call, 'stroke');
};

function text(style: Style): FlatHandler {
  return (painter, call) => {
    const { args } = call;
    if (args.length < 3) return call.run();
    args[0] = `${args[0]}`;
    toNumbers(args, 1, args[3] === undefined ? 3 : 4);
    return drawText(painter, call, style);
  };
}

/** The source rectangle of a `drawImage`, and where it goes. */
function placement(args: unknown[], width: number, height: number): [from: Four, to: Four] {
  const numbers = args as number[];
  if (args.length >= 9) return [numbers.slice(1, 5) as Four, numbers.slice(5, 9) as Four];
  const [, x, y, across = width, down = height] = numbers as [unknown, number, number, number?, number?];
  return [
    [0, 0, width, height],
    [x, y, across, down],
  ];
}

/** Applies a `drawImage` to the canvas's text, and says whether it replaces the whole picture. */
function coverWithImage(painter: FlatPainter, args: unknown[], still: Still): boolean {
  const [[x, y, width, height], to] = placement(args, still.width, still.height);
  const isInside =
    x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= still.width && y + height <= still.height;
  if (!isInside) return false;
  // The finest smoothing overshoots, so an opaque image may come out not quite opaque.
  const alpha = (): number => (still.isOpaque ? (painter.get('imageSmoothingQuality') === 'high' ? 0.999 : 1) : 0);
  return cover(painter, mapRect(painter.pen.state.matrix, ...to), () => hiding(painter, 1) && hiding(painter, alpha()));
}

const drawImage: FlatHandler = (painter, call) => {
  const { args } = call;
  const image = args[0];
  const isSure = (args.length === 3 || args.length === 5 || args.length >= 9) && typeof image === 'object' && image;
  if (!isSure) return call.run();
  toNumbers(args, 1, 9);

  const source = painters.get(image);
  if (source && source.width > 0 && source.height > 0 && source.readable() === image) {
    const replacesAll = copyText(painter, args, source);
    if (!source.tainted) return painter.draw(call, replacesAll, source);
  }
  const still = source ? undefined : stillOf(image);
  if (still) {
    const replacesAll = coverWithImage(painter, args, still);
    if (painter.holds) args[0] = still.image;
    return painter.draw(call, replacesAll);
  }
  args[0] = observed(image, 'canvas as an image');
  painter.runNow(call, `drawImage of ${classOf(image)}`);
  painter.tainted ||= source ? source.tainted : isForeign(image);
  return undefined;
};

/** Brings along the text of a canvas that is drawn, and says whether that canvas replaces the whole picture. */
function copyText(painter: FlatPainter, args: unknown[], source: Painter): boolean {
  const [[x, y, width, height], [toX, toY, across, down]] = placement(args, source.width, source.height);
  const { matrix } = painter.pen.state;
  const from = mapRect(IDENTITY, x, y, width, height);
  const to = mapRect(IDENTITY, toX, toY, across, down);
  const [scaleX, scaleY] = [to.width / from.width, to.height / from.height];
  const move = multiply(matrix, scaleX, 0, 0, scaleY, to.x - from.x * scaleX, to.y - from.y * scaleY);
  const labels =
    source.lettering?.isEmpty === false ? source.lettering.copies(from, move, painter.get('globalAlpha')) : [];

  const shown = intersection(from, { x: 0, y: 0, width: source.width, height: source.height });
  // An opaque canvas is known well enough to hide text, but not to drop draws by.
  const alpha = (): number => hiding(painter, source.isOpaque ? 0.999 : 0);
  const replacesAll = cover(painter, mapRect(move, shown.x, shown.y, shown.width, shown.height), alpha);
  for (const label of labels) painter.lettering.write(label, painter.open);
  return replacesAll;
}

const putImageData: FlatHandler = (painter, call) => {
  const [image, x, y] = call.args as [ImageData, number, number];
  const isPlain = call.args.length === 3 && image instanceof ImageData && image.data.length > 0;
  const box = isPlain &&
    Number.isInteger(x) &&
    Number.isInteger(y) && { x, y, width: image.width, height: image.height };
  if (box && painter.isAll(box)) painter.wipe();
  else if (box) painter.lettering.cover({ box, alpha: () => 1 });
  return painter.runNow(call, 'putImageData');
};

export const DRAWS: Record<string, FlatHandler> = {
  clearRect,
  fillRect,
  strokeRect,
  fill,
  stroke,
  fillText: text('fillStyle'),
  strokeText: text('strokeStyle'),
  drawImage,
  putImageData,
};
