import type { Rect, Size } from '../model/geometry.ts';

const MOST_REGIONS = 12;
const SMALLEST_CELL = 8;

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A few rectangles that hold all the changed pixels, largest first. Changes that lie near each other share one. */
export function changedRegions(size: Size, isChanged: (pixel: number) => boolean): Rect[] {
  for (let cell = SMALLEST_CELL; ; cell *= 2) {
    // A spare column, so that the end of a row is no neighbour of the start of the next.
    const columns = Math.ceil(size.width / cell) + 1;
    const boxes = joinNeighbours(boxesByCell(size, isChanged, cell, columns), columns);
    if (boxes.length <= MOST_REGIONS) return boxes.map(toRect).sort((a, b) => b.width * b.height - a.width * a.height);
  }
}

function boxesByCell(
  size: Size,
  isChanged: (pixel: number) => boolean,
  cell: number,
  columns: number,
): Map<number, Box> {
  const boxes = new Map<number, Box>();
  for (let y = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) {
      if (!isChanged(y * size.width + x)) continue;
      const key = Math.floor(y / cell) * columns + Math.floor(x / cell);
      const pixel = { left: x, top: y, right: x, bottom: y };
      const box = boxes.get(key);
      if (box) grow(box, pixel);
      else boxes.set(key, pixel);
    }
  }
  return boxes;
}

function joinNeighbours(cells: Map<number, Box>, columns: number): Box[] {
  const around = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  const joined: Box[] = [];
  for (const [start, box] of cells) {
    // Cells join the list while it is walked.
    const reached = [start];
    for (const key of reached) {
      for (const next of around.map((offset) => key + offset)) {
        const neighbour = cells.get(next);
        if (!neighbour) continue;
        cells.delete(next);
        grow(box, neighbour);
        reached.push(next);
      }
    }
    joined.push(box);
  }
  return joined;
}

function grow(box: Box, other: Box): void {
  box.left = Math.min(box.left, other.left);
  box.top = Math.min(box.top, other.top);
  box.right = Math.max(box.right, other.right);
  box.bottom = Math.max(box.bottom, other.bottom);
}

function toRect({ left, top, right, bottom }: Box): Rect {
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
