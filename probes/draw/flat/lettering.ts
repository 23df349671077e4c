// The text on one canvas: what was written there or copied to it, less what has been cleared or painted over.
import type { Rect } from '../../../harness/model/geometry.ts';
import type { CanvasText } from '../drawing.ts';
import { area, contains, intersection, type Matrix, mapRect, meet, union } from './geometry.ts';
import { joinGlyphs } from './lines.ts';

const FEW_LABELS = 32;
const MAX_LABELS = 5000;
/** Fainter than this, text cannot be made out. */
const LEAST_STRENGTH = 0.02;
const COLUMNS = 8;
const ROWS = 3;

export interface Label {
  text: string;
  ink: Rect;
  /** From its start to where the next text would start, and the height of its font. */
  cell: Rect;
  /** Its alpha, less what translucent paint has taken away. */
  strength: number;
  /** A bit for each point of a grid over `ink` that is hidden. */
  hidden: number;
}

/** Paint that was laid over the canvas. */
export interface Cover {
  box: Rect;
  /** Asked only if there is text under it. */
  alpha(): number;
  /** For a shape that does not fill its box. */
  includes?(x: number, y: number): boolean;
}

export class Lettering {
  private labels: Label[] = [];
  private extent: Rect | undefined;
  private mayHaveCopies = false;
  private tidyAt = FEW_LABELS;

  get isEmpty(): boolean {
    return this.labels.length === 0;
  }

  /** `open` is the part of the canvas that can be drawn on. */
  write(label: Label, open: Rect): void {
    const shown = label.text.trim() === '' ? meet(label.cell, open) : meet(label.ink, open);
    if (!shown || label.strength < LEAST_STRENGTH) return;
    this.labels.push(label);
    this.mayHaveCopies = true;
    this.extent = union(this.extent, label.cell);
    this.extent = union(this.extent, label.ink);
    // A canvas that is never cleared gets the same labels again and again.
    if (this.labels.length < this.tidyAt) return;
    this.mergeCopies();
    this.labels = this.labels.slice(-MAX_LABELS);
    this.tidyAt = 2 * this.labels.length + FEW_LABELS;
  }

  clear(): void {
    this.labels = [];
    this.extent = undefined;
  }

  cover(cover: Cover): void {
    if (!this.extent || !meet(this.extent, cover.box)) return;
    let alpha: number | undefined;
    let lostOne = false;
    for (const label of this.labels) {
      if (!meet(label.ink, cover.box)) continue;
      const { x, y, width, height } = label.ink;
      // Asking the browser about every point would be slow.
      if (cover.includes && !cover.includes(x + width / 2, y + height / 2)) continue;
      alpha ??= cover.alpha();
      if (alpha === 0) return;
      const under = pointsUnder(label.ink, cover);
      if (1 - alpha < LEAST_STRENGTH) label.hidden |= under;
      else if (isMost(under)) label.strength *= 1 - alpha;
      lostOne ||= !isShown(label);
    }
    if (!lostOne) return;
    this.labels = this.labels.filter(isShown);
    if (this.isEmpty) this.clear();
  }

  /** The labels that lie mostly in `from`, as they are when `matrix` has moved them. */
  copies(from: Rect, matrix: Matrix, alpha: number): Label[] {
    const move = ({ x, y, width, height }: Rect): Rect => mapRect(matrix, x, y, width, height);
    return this.labels
      .filter(({ ink }) => meet(ink, from) && area(intersection(ink, from)) >= area(ink) / 2)
      .map((label) => ({ ...label, ink: move(label.ink), cell: move(label.cell), strength: label.strength * alpha }));
  }

  copy(): Lettering {
    const copy = new Lettering();
    copy.labels = this.labels.map((label) => ({ ...label }));
    return copy;
  }

  read(): CanvasText[] {
    this.mergeCopies();
    return joinGlyphs(this.labels);
  }

  /** An outline, a shadow, and the same text drawn again on the next frame are all one label: the latest. */
  private mergeCopies(): void {
    if (!this.mayHaveCopies) return;
    const later = new Map<string, Label[]>();
    const kept: Label[] = [];
    for (const label of this.labels.reverse()) {
      const same = later.get(label.text) ?? [];
      const twin = same.find(({ cell }) => area(intersection(cell, label.cell)) > area(cell) * 0.4);
      if (twin) {
        twin.strength = Math.max(twin.strength, label.strength);
        continue;
      }
      same.push(label);
      later.set(label.text, same);
      kept.push(label);
    }
    this.labels = kept.reverse();
    this.mayHaveCopies = false;
  }
}

function isShown({ strength, hidden }: Label): boolean {
  return strength >= LEAST_STRENGTH && !isMost(hidden);
}

function pointsUnder(ink: Rect, cover: Cover): number {
  let points = 0;
  for (let point = 0; point < COLUMNS * ROWS; point++) {
    const x = ink.x + (ink.width * ((point % COLUMNS) + 0.5)) / COLUMNS;
    const y = ink.y + (ink.height * (Math.floor(point / COLUMNS) + 0.5)) / ROWS;
    if (contains(cover.box, x, y) && (cover.includes?.(x, y) ?? true)) points |= 1 << point;
  }
  return points;
}

function isMost(points: number): boolean {
  let count = 0;
  for (let rest = points; rest !== 0; rest &= rest - 1) count++;
  return count > (COLUMNS * ROWS) / 2;
}
