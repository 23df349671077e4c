// What a draw does to whatever was there before it.
import type { Rect } from '../../../harness/model/geometry.ts';
import { intersection, isUpright } from './geometry.ts';
import type { FlatPainter } from './painter.ts';

/** How much a draw hides of what it lands on, if what it draws has this alpha. */
export function hiding(painter: FlatPainter, alpha: number): number {
  if (painter.get('filter') !== 'none') return 0;
  const operation = painter.get('globalCompositeOperation');
  if (operation === 'copy') return 1;
  return operation === 'source-over' || operation === 'destination-out' ? alpha * painter.get('globalAlpha') : 0;
}

/** Applies an upright rectangle of paint to the text under it, and says whether it replaces the whole picture. */
export function cover(painter: FlatPainter, box: Rect, alpha: () => number): boolean {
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
