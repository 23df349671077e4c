// An engine's controls that are switched off. A target may be the control, its caption, or what holds the two.

import type { Point } from '../../../harness/model/geometry.ts';
import { lineage } from '../lineage.ts';
import type { LiveNode } from '../node.ts';
import { contains } from '../page/rects.ts';

const withInner = (node: LiveNode): LiveNode[] => [node, ...node.children.flatMap(withInner)];

const whyOff = ({ reader, raw }: LiveNode): string | undefined => reader.whyDisabled?.(raw);

const listens = ({ reader, raw }: LiveNode): boolean => reader.pressable?.(raw) ?? false;

/** The nodes that a press on this one may be meant for, back to front. */
function kinOf(node: LiveNode): LiveNode[] {
  const isCaption = Boolean(node.text) && !listens(node) && !whyOff(node);
  const siblings = node.parent?.children ?? [node];
  const beside = siblings.flatMap((sibling) => {
    if (sibling.raw === node.raw) return withInner(node);
    return listens(sibling) || (isCaption && whyOff(sibling)) ? [sibling] : [];
  });
  return [...lineage(node).slice(1).reverse(), ...beside];
}

/** Why a press on the node, at this point of its canvas, would be lost, if that is because a control is off. */
export function whyDisabledAt(node: LiveNode, point: Point): string | undefined {
  if (!node.reader.whyDisabled) return undefined;
  const kin = kinOf(node);
  if (!kin.some(whyOff)) return undefined;
  const isThere = ({ extent, hider }: LiveNode): boolean => !hider && !!extent && contains(extent, point);
  const front = kin.findLast((each) => (whyOff(each) || listens(each)) && isThere(each));
  const why = front && whyOff(front);
  return why && `${front.label} ${why}`;
}
