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

/** A label and its number, or a word's letters, are often drawn one after the other. */
function inRows(texts: CanvasText[]): { text: string; parts: CanvasText[] }[] {
  const rows: { text: string; parts: CanvasText[] }[] = [];
  for (const part of withoutEchoes(texts).filter(({ text }) => text.trim() !== '')) {
    const row = rows.at(-1);
    const between = row && joint((row.parts.at(-1) as CanvasText).bounds, part.bounds);
    if (row && between !== undefined) {
      row.text += between + part.text;
      row.parts.push(part);
    } else rows.push({ text: part.text, parts: [part] });
  }
  return rows;
}

/** The text on a canvas that is in the page. */
export function canvasLines(canvas: HTMLCanvasElement, drawing: Drawing): TextLine[] {
  const texts = drawing.textOn(canvas);
  if (texts.length === 0 || !isShown(canvas)) return [];
  const surface = Surface.of(canvas);
  return inRows(texts.filter(({ bounds }) => clip(bounds, surface.extent))).map(({ text, parts }) => ({
    text: tidy(text),
    pieces: parts.map((part) => ({ text: tidy(part.text), surface, extent: part.bounds })),
  }));
}

/** The text of a texture's image, if that is a canvas. */
export function textOfImage(image: unknown, drawing: Drawing): string | undefined {
  const canvas = image as HTMLCanvasElement | undefined;
  const texts = canvas?.getContext === undefined ? undefined : drawing.textOfTexture(canvas);
  if (!texts?.length) return undefined;
  const rows = inRows(texts).map((row) => row.text);
  return tidy(rows.join(' '));
}
