import { classOf, toNumbers } from '../call.ts';
import { bitmapText, observed } from '../canvases.ts';
import { painters } from '../painter.ts';
import { cover, hiding } from './covering.ts';
import { type Four, IDENTITY, mapRect, multiply } from './geometry.ts';
import type { Label, Lettering } from './lettering.ts';
import type { FlatHandler, FlatPainter } from './painter.ts';
import { isForeign, stillOf } from './sources.ts';

interface Picture {
  readonly width: number;
  readonly height: number;
  readonly isOpaque: boolean;
}

export const drawImage: FlatHandler = (painter, call) => {
  const { args } = call;
  const image = args[0];
  const isSure = (args.length === 3 || args.length === 5 || args.length >= 9) && typeof image === 'object' && image;
  if (!isSure) return call.run();
  toNumbers(args, 1, 9);

  const source = painters.get(image);
  if (source && source.width > 0 && source.height > 0 && source.readable() === image) {
    const replacesAll = place(painter, args as number[], source, source.lettering);
    if (!source.tainted) return painter.draw(call, replacesAll, source);
  }
  const still = source ? undefined : stillOf(image);
  if (still) {
    const replacesAll = place(painter, args as number[], still, bitmapText.get(image));
    if (painter.holds) args[0] = still.image;
    return painter.draw(call, replacesAll);
  }
  args[0] = observed(image, 'canvas as an image');
  painter.runNow(call, `drawImage of ${classOf(image)}`);
  painter.tainted ||= source ? source.tainted : isForeign(image);
  return undefined;
};

/** Hides the text that a picture covers and brings along its own. Says whether it replaces the whole canvas. */
function place(painter: FlatPainter, args: number[], picture: Picture, lettering: Lettering | undefined): boolean {
  const isCropped = args.length >= 9;
  const from = (isCropped ? args.slice(1, 5) : [0, 0, picture.width, picture.height]) as Four;
  const to = (isCropped ? args.slice(5, 9) : [args[1], args[2], args[3] ?? from[2], args[4] ?? from[3]]) as Four;
  const { matrix } = painter.pen.state;

  // Read first: a canvas may be drawn on itself.
  const labels = lettering?.isEmpty === false ? labelsOf(painter, lettering, from, to) : undefined;
  const replacesAll =
    isInside(from, picture) && cover(painter, mapRect(matrix, ...to), () => hidingOf(painter, picture));
  if (labels) for (const label of labels) painter.lettering.write(label, painter.open);
  return replacesAll;
}

function isInside([x, y, width, height]: Four, picture: Picture): boolean {
  return x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= picture.width && y + height <= picture.height;
}

function hidingOf(painter: FlatPainter, picture: Picture): number {
  // Finding out whether an image is opaque means reading it, so that comes last.
  if (hiding(painter, 1) === 0 || !picture.isOpaque) return hiding(painter, 0);
  // The finest smoothing overshoots, so an opaque image may come out not quite opaque.
  return hiding(painter, painter.get('imageSmoothingQuality') === 'high' ? 0.999 : 1);
}

function labelsOf(painter: FlatPainter, lettering: Lettering, source: Four, target: Four): Label[] {
  const from = mapRect(IDENTITY, ...source);
  const to = mapRect(IDENTITY, ...target);
  const scaleX = to.width / from.width;
  const scaleY = to.height / from.height;
  const move = multiply(painter.pen.state.matrix, scaleX, 0, 0, scaleY, to.x - from.x * scaleX, to.y - from.y * scaleY);
  return lettering.copies(from, move, painter.get('globalAlpha'));
}
