// Rectangles of solid colour, behind which a 2D engine shows nothing.

import type { Rect } from '../../harness/model/geometry.ts';
import { collect } from './graph.ts';
import { lineage } from './lineage.ts';
import type { LiveNode } from './node.ts';
import type { Skip } from './skipping.ts';

export interface Cover {
  node: LiveNode;
  bounds: Rect;
}

const pathOf = (node: LiveNode): number[] =>
  lineage(node)
    .reverse()
    .map(({ index }) => index);

/** Whether `a` comes later in the tree than `b` and all that is inside it. */
function isAfter(a: LiveNode, b: LiveNode): boolean {
  const [first, second] = [pathOf(a), pathOf(b)];
  const fork = second.findIndex((index, depth) => index !== first[depth]);
  return fork >= 0 && (first[fork] ?? -1) > (second[fork] as number);
}

/** Passes over all that comes before the node. That is nearly everything, when it is part of a HUD. */
function skipUpTo(node: LiveNode): Skip {
  const path = pathOf(node);
  return (_reader, _siblings, from) => path.shift() ?? from;
}

/** Gives the way to find the panels that are drawn over `rearmost`, or over any later node of its tree. */
export function panelsFrom(rearmost: LiveNode): (node: LiveNode) => Cover[] {
  const { reader, source } = rearmost;
  const found = reader.panel ? collect((raw) => reader.panel?.(raw) !== undefined, [source], skipUpTo(rearmost)) : [];
  const panels = found.flatMap((node) => {
    const panel = node.hider ? undefined : reader.panel?.(node.raw);
    return panel ? [{ node, ...panel }] : [];
  });
  return (behind) =>
    panels.filter(
      ({ node, isOver }) =>
        isAfter(node, behind) &&
        reader.canvas?.(node.raw) === reader.canvas?.(behind.raw) &&
        (isOver?.(behind.raw) ?? true),
    );
}
