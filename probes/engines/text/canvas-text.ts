import type { Rect } from '../../../harness/model/geometry.ts';
import type { CanvasText, Drawing } from '../../draw/drawing.ts';
import { isShown } from '../page/elements.ts';
import { clip, coincide } from '../page/rects.ts';
import { Surface } from '../page/surface.ts';
import { type TextLine, tidy } from './line.ts';

/** What stands between two texts that read as one line: nothing or a space. Undefined when they do not. */
function joint(left: Rect, right: Rect): string | undefined {
  const height = Math.max(left.height, right.height);
  const level = Math.abs(left.y + left.height / 2 - (right.y + right.height / 2)) < height / 2;
  const gap = (right.x - (left.x + left.width)) / height;
  if (!level || gap < -0.3 || gap > 1.5) return undefined;
  return gap < 0.2 ? '' : ' ';
}

/** Outlines and shadows draw the same text again, a little to the side. */
function withoutEchoes(texts: CanvasText[]): CanvasText[] {
  const places = new Map<string, Rect[]>();
  return texts.filter(({ text, bounds }) => {
    const earlier = places.get(text) ?? [];
    places.set(text, earlier);
    return !earlier.some((place) => coincide(place, bounds)) && earlier.push(bounds) > 0;
  });
}

/** The text on a canvas. A label and its number, or a word's letters, are often drawn one after the other. */
export function canvasLines(canvas: HTMLCanvasElement, drawing: Drawing): TextLine[] {
  const texts = drawing.textOn(canvas);
  if (texts.length === 0 || !isShown(canvas)) return [];
  const surface = Surface.of(canvas);
  const lines: TextLine[] = [];
  let previous: Rect | undefined;
  for (const { text, bounds } of withoutEchoes(texts)) {
    if (text.trim() === '' || !clip(bounds, surface.extent)) continue;
    const piece = { text: tidy(text), surface, extent: bounds };
    const between = previous && joint(previous, bounds);
    const line = lines.at(-1);
    if (line && between !== undefined) {
      line.text += between + text;
      line.pieces.push(piece);
    } else lines.push({ text, pieces: [piece] });
    previous = bounds;
  }
  return lines.map((line) => ({ ...line, text: tidy(line.text) }));
}
