// The calls that paint on a 2D canvas: whether each can wait, whether it replaces the picture, and what text it hides.
import type { Rect } from '../../../harness/model/geometry.ts';
import { type Call, toNumbers } from '../call.ts';
import { cover, hiding } from './covering.ts';
import { type Four, intersection, mapRect, NOWHERE } from './geometry.ts';
import { drawImage } from './images.ts';
import { alphaOf } from './opacity.ts';
import type { FlatHandler, FlatPainter } from './painter.ts';
import type { Style } from './pen.ts';
import { lend } from './sources.ts';
import { drawText } from './text.ts';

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

const putImageData: FlatHandler = (painter, call) => {
  const [image, x, y] = call.args as [ImageData, number, number];
  const isPlain = call.args.length === 3 && image instanceof ImageData && image.data.length > 0;
  const box = isPlain &&
    Number.isInteger(x) &&
    Number.isInteger(y) && { x, y, width: image.width, height: image.height };
  painter.isFilled = false;
  painter.mayErase = true;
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
