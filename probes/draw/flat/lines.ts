// Some games draw a line of text one glyph at a time. Distances here are in heights of the font.
import type { CanvasText } from '../drawing.ts';
import { union } from './geometry.ts';
import type { Label } from './lettering.ts';

/** Glyphs further apart are not of one line. */
const WIDEST_GAP = 0.6;
/** Glyphs this close were placed by their own widths, and anything wider between them is a space. */
const TIGHT_GAP = 0.13;
/** Glyphs at a fixed step wider than this are cells of a board, not letters of a word. */
const WIDEST_STEP = 0.85;

export function joinGlyphs(labels: Label[]): CanvasText[] {
  const rows: Label[][] = [];
  for (const label of labels) {
    const row = rows.at(-1);
    if (row && follows(row.at(-1) as Label, label)) row.push(label);
    else rows.push([label]);
  }
  return rows.flatMap(textsOf).filter(({ text }) => text !== '');
}

function isGlyph({ text }: Label): boolean {
  return text.length === 1 || (text.length === 2 && [...text].length === 1);
}

function gapBetween({ cell: left }: Label, { cell: right }: Label): number {
  return (right.x - left.x - left.width) / left.height;
}

function follows(left: Label, right: Label): boolean {
  if (!isGlyph(left) || !isGlyph(right)) return false;
  const { y, height } = left.cell;
  const isLevel = Math.abs(right.cell.y - y) < height / 2 && Math.abs(right.cell.height - height) < height / 4;
  return isLevel && right.cell.x > left.cell.x && gapBetween(left, right) < WIDEST_GAP;
}

function textsOf(row: Label[]): CanvasText[] {
  const first = row[0] as Label;
  const gaps = row.slice(1).map((label, at) => gapBetween(row[at] as Label, label));
  const isTight =
    gaps.every((gap) => gap > -TIGHT_GAP) && gaps.filter((gap) => gap < TIGHT_GAP).length * 2 > gaps.length;
  const step = ((row.at(-1) as Label).cell.x - first.cell.x) / gaps.length / first.cell.height;
  if (!isTight && !(step <= WIDEST_STEP)) return row.map(({ text, ink }) => ({ text: text.trim(), bounds: ink }));

  const steps = row.slice(1).map(({ cell }, at) => cell.x - (row[at] as Label).cell.x);
  const isEven = Math.max(...steps) - Math.min(...steps) < 0.01 * first.cell.height;
  const isSpaceBefore = (at: number): boolean => {
    if (at === 0 || isEven) return false;
    return isTight ? (gaps[at - 1] as number) > TIGHT_GAP : (steps[at - 1] as number) > 1.9 * Math.min(...steps);
  };
  const text = row.map((label, at) => (isSpaceBefore(at) ? ` ${label.text}` : label.text)).join('');
  const inks = row.filter((label) => label.text.trim() !== '').map(({ ink }) => ink);
  return [{ text: text.replace(/\s+/g, ' ').trim(), bounds: inks.reduce(union, inks[0] ?? first.ink) }];
}
