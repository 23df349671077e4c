import type { Point } from '../../../harness/model/geometry.ts';
import { everyNode } from '../graph.ts';
import type { LiveNode } from '../node.ts';
import { area, contains } from '../page/rects.ts';
import { panelsFrom } from '../panels.ts';
import type { Reader } from '../realm.ts';

/** What a 2D engine, which draws its tree in order, knows of what lies over what. */
export interface Stacking<N> {
  /** The nodes that listen for a press at a point. */
  takersAt(point: Point): N[];
  /** It draws nothing. */
  isBlank?(node: N): boolean;
}

const isInside = (node: LiveNode | undefined, raw: unknown): boolean =>
  node !== undefined && (node.raw === raw || isInside(node.parent, raw));

/** `hitTest` for a 2D engine. */
export function frontTaker<N>(reader: Reader<N>, node: N, stacking: Stacking<N>): (point: Point) => N | undefined {
  const listens = reader.pressable?.(node);
  const order = everyNode([{ reader, view: window }]);
  const fromNode = order.slice(order.findIndex(({ raw }) => raw === node));
  const [own] = fromNode;
  const extent = own?.extent;
  // A panel of about the node's own size is its face, and not a cover.
  const panels = own && extent ? panelsFrom(own)(own).filter(({ bounds }) => area(bounds) > 2 * area(extent)) : [];

  return (point) => {
    const takers = stacking.takersAt(point);
    const front = fromNode.findLast(({ raw }) => takers.includes(raw as N));
    // An unseen zone over a caption is how the caption is made a button.
    if (front && !isInside(front, node) && (listens || !stacking.isBlank?.(front.raw as N))) return front.raw as N;
    const panel = stacking.isBlank?.(node) ? undefined : panels.findLast(({ bounds }) => contains(bounds, point));
    if (panel) return panel.node.raw as N;
    return front || !listens ? node : undefined;
  };
}
