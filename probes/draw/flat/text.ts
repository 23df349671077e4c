// Where `fillText` and `strokeText` put their text.
import type { Call } from '../call.ts';
import { mapRect } from './geometry.ts';
import { alphaOf } from './opacity.ts';
import type { FlatPainter } from './painter.ts';
import type { Style } from './pen.ts';

const MAX_REMEMBERED = 5000;

/** A text's edges, from the point at which it is drawn. */
type Metrics = Record<'width' | 'left' | 'right' | 'top' | 'bottom' | 'start' | 'ascent' | 'descent', number>;

/** Only for texts whose font has loaded. */
const remembered = new Map<string, Metrics>();

function measure(painter: FlatPainter, text: string): Metrics {
  const metrics = painter.natives.measureText.call(painter.current, text);
  const align = painter.get('textAlign');
  const farSide = painter.get('direction') === 'rtl' ? 'start' : 'end';
  const before = align === 'center' ? 0.5 : Number(align === 'right' || align === farSide);
  return {
    width: metrics.width,
    left: -metrics.actualBoundingBoxLeft,
    right: metrics.actualBoundingBoxRight,
    top: -metrics.actualBoundingBoxAscent,
    bottom: metrics.actualBoundingBoxDescent,
    start: -before * metrics.width,
    ascent: metrics.fontBoundingBoxAscent,
    descent: metrics.fontBoundingBoxDescent,
  };
}

export function drawText(painter: FlatPainter, call: Call, style: Style): void {
  const [text, x, y, maxWidth] = call.args as [string, number, number, number?];
  const { fonts } = painter;
  painter.beforeText();
  fonts.notice();
  const font = painter.get('font');
  const layout = `${painter.get('textAlign')} ${painter.get('textBaseline')} ${painter.get('letterSpacing')}`;
  const key = `${fonts.version} ${font} ${layout} ${text}`;
  let metrics = remembered.get(key);
  const isReady = metrics !== undefined || fonts.areReady(font, text);
  if (isReady) painter.drawWith(style, call);
  else painter.runNow(call, 'font still loading');

  if (!metrics) {
    metrics = measure(painter, text);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    if (isReady) remembered.set(key, metrics);
  }
  if (maxWidth !== undefined && !(maxWidth > 0)) return;
  const { width, left, right, top, bottom, start, ascent, descent } = metrics;
  const squeeze = maxWidth !== undefined && maxWidth < width ? maxWidth / width : 1;
  const { matrix } = painter.pen.state;
  const paint = painter.get(style);
  const label = {
    text,
    ink: mapRect(matrix, x + left * squeeze, y + top, (right - left) * squeeze, bottom - top),
    cell: mapRect(matrix, x + start * squeeze, y - ascent, width * squeeze, ascent + descent),
    strength: painter.get('globalAlpha') * (typeof paint === 'string' ? alphaOf(paint) : 1),
    hidden: 0,
  };
  painter.lettering.write(label, painter.open);
}
