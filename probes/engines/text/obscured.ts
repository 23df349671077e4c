import { elementsAt, isWithin, parentOf, styleOf } from '../page/elements.ts';
import { Surface } from '../page/surface.ts';
import type { Piece, TextLine } from './line.ts';

const ALONG = [0.5, 0.05, 0.95];

function isSolid(element: Element | null): boolean {
  return element === null || (styleOf(element).opacity === '1' && isSolid(parentOf(element)));
}

function isObscured({ element, surface, extent }: Piece): boolean {
  const holder = element ?? surface.canvas;
  if (!holder || !extent) return false;
  const isFlowingIn = (other: Element): boolean => isWithin(other, holder) && styleOf(other).position === 'static';
  const hides = (cover: Element): boolean =>
    styleOf(cover).backgroundColor.startsWith('rgb(') && isSolid(cover) && !isFlowingIn(cover);
  return ALONG.every((along) => {
    const spot = surface.toViewport({ x: extent.x + along * extent.width, y: extent.y + extent.height / 2 });
    const stack = elementsAt(holder.ownerDocument, new Surface(surface.view).fromViewport(spot));
    return stack.slice(0, Math.max(0, stack.indexOf(holder))).some(hides);
  });
}

/** Leaves out what lies behind an element of solid colour, such as a loading screen. */
export function unobscured(lines: TextLine[]): TextLine[] {
  return lines.filter((line) => !line.pieces.every(isObscured));
}
