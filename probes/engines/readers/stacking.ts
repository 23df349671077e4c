import { collect } from '../graph.ts';
import type { LiveNode } from '../node.ts';
import type { Reader } from '../realm.ts';

const isInside = (node: LiveNode | undefined, raw: unknown): boolean =>
  node !== undefined && (node.raw === raw || isInside(node.parent, raw));

/**
 * `hit` for a 2D engine, which draws its tree in order. `takers` are the nodes that listen for a press at the point,
 * and `isBlank` tells those that draw nothing.
 */
export function frontTaker<N>(reader: Reader<N>, node: N, takers: N[], isBlank: (taker: N) => boolean): N | undefined {
  if (takers.length === 1 && takers[0] === node) return node;
  const listens = reader.pressable?.(node);
  const order = collect((raw) => raw === node || takers.includes(raw as N), [{ reader, view: window }]);
  const fromNode = order.slice(order.findIndex(({ raw }) => raw === node));
  const front = fromNode.findLast(({ raw }) => takers.includes(raw as N));
  if (!front) return listens ? undefined : node;
  // An unseen zone over a caption is how the caption is made a button.
  return isInside(front, node) || (!listens && isBlank(front.raw as N)) ? node : (front.raw as N);
}
