// Whether a match can be pressed, and where.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import type { Located, Need } from '../../../harness/model/nodes.ts';
import { LiveNode } from '../node.ts';
import { boxOf, describeElement, elementsAt, isWithin, styleOf, whyDeaf } from '../page/elements.ts';
import { clip, contains, middle } from '../page/rects.ts';
import { Surface } from '../page/surface.ts';
import { whyDisabledAt } from './disabled.ts';
import type { Match } from './match.ts';

/** What a press at one point does: it reaches the match, passes it by, or is taken by a cover. */
type Landing = 'reaches' | 'misses' | { cover: string };

// Fractions of a match's bounds, from the middle outwards.
const STOPS = [0.5, 0.3, 0.7, 0.1, 0.9];
const SPOTS = STOPS.flatMap((y) => STOPS.map((x) => ({ x, y }))).sort(
  (a, b) => Math.hypot(a.x - 0.5, a.y - 0.5) - Math.hypot(b.x - 0.5, b.y - 0.5),
);

function landingOnElement(element: Element, point: Point): Landing {
  const stack = elementsAt(element.ownerDocument, point);
  const [top] = stack;
  if (!top) return 'misses';
  if (isWithin(top, element) || (top as HTMLLabelElement).control === element) return 'reaches';
  const beneath = isWithin(element, top) && !stack.includes(element);
  // A caption that lets presses through is aimed at for the sake of what is under it.
  if (styleOf(element).pointerEvents === 'none' && (beneath || top.localName === 'canvas')) return 'reaches';
  return beneath ? 'misses' : { cover: describeElement(top) };
}

/** Gives the test of points of the viewport. */
export function landings({ surface, node, element }: Match): (point: Point) => Landing {
  const takerAt = node?.reader.hitTest?.(node.raw);
  return (point) => {
    const cover = surface.coverAt(point);
    if (cover) return { cover: describeElement(cover) };
    const local = surface.fromViewport(point);
    if (element) return landingOnElement(element, local);
    if (!node || !takerAt) return 'reaches';
    const taker = takerAt(local);
    if (taker === undefined) return 'misses';
    return taker === node.raw ? 'reaches' : { cover: new LiveNode(node.source, taker).label };
  };
}

/** A target may be a wrapper or a caption, and the control that would take its press another element. */
function whyDeafAt({ element, node, surface }: Match, point: Point): string | undefined {
  const local = surface.fromViewport(point);
  return element ? whyDeaf(elementsAt(element.ownerDocument, local)[0] ?? null) : node && whyDisabledAt(node, local);
}

/** Why a match is not visible, if it is not. */
export function whyUnseen({ node, label }: Match): string | undefined {
  const unseen = node?.unseen;
  if (!unseen) return undefined;
  const { hider } = node;
  return hider && hider !== node ? `${label} is hidden, because ${hider.label} is` : `${label} is ${unseen}`;
}

/** Brings a match into view as a player would, and says where it is then. */
function scrolledTo(match: Match, extent: Rect): Match {
  const { element, surface } = match;
  const moved = new Surface(surface.view, surface.canvas);
  if (!element) {
    surface.scrollTo(extent);
    return { ...match, surface: moved };
  }
  const before = boxOf(element);
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const after = boxOf(element);
  const shifted = { ...extent, x: extent.x + after.x - before.x, y: extent.y + after.y - before.y };
  return { ...match, surface: moved, extent: shifted };
}

function anchorOf({ node }: Match): Point | undefined {
  return node?.reader.anchor?.(node.raw);
}

function extentOf(match: Match): Rect | undefined {
  const anchor = anchorOf(match);
  return match.extent ?? (anchor && { x: anchor.x, y: anchor.y, width: 0, height: 0 });
}

/** Aims at a visible match as the page is scrolled now: at its middle, or the nearest spot that a press would reach. */
export function aimInPlace(match: Match, need: Need): Located {
  const { label, surface } = match;
  const extent = extentOf(match);
  if (!extent) return { missing: `${label} has no place on the screen` };
  const shown = surface.onScreen(extent);
  if (!shown) return { missing: `${label} is off screen` };
  const bounds = surface.rectToViewport(extent);
  if (need === 'seen') return { point: middle(shown), bounds, label };

  const deaf = need === 'pressed' && whyDeaf(match.element ?? null);
  if (deaf) return { missing: deaf };
  const anchor = anchorOf(match);
  const spots = SPOTS.map(({ x, y }) => ({ x: shown.x + x * shown.width, y: shown.y + y * shown.height }));
  if (anchor && contains(shown, surface.toViewport(anchor))) spots.unshift(surface.toViewport(anchor));
  const landingAt = landings(match);
  const aimed = (point: Point): Located => {
    const missing = need === 'pressed' && whyDeafAt(match, point);
    return missing ? { missing } : { point, bounds, label };
  };
  let cover: string | undefined;
  for (const point of spots) {
    const landed = landingAt(point);
    if (landed === 'reaches') return aimed(point);
    if (landed !== 'misses') cover ??= landed.cover;
  }
  if (cover) return { missing: `${label} is covered by ${cover}` };
  if (match.element) return { missing: `${label} takes no presses where it is` };
  return aimed(spots[0] as Point);
}

/** Aims at a visible match, scrolling to it if that is what it takes. */
export function aimAt(match: Match, need: Need): Located {
  const located = aimInPlace(match, need);
  const extent = extentOf(match);
  if (!extent || !('missing' in located)) return located;
  const mayHelp = match.element || (clip(extent, match.surface.extent) && !match.surface.onScreen(extent));
  return mayHelp ? aimInPlace(scrolledTo(match, extent), need) : located;
}
