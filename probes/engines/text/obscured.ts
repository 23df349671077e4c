// Text that is laid out and still not seen. The browser's hit test knows what is on top, clipped or turned away.
import type { LiveNode } from '../node.ts';
import { elementsAt, isWithin, parentOf, styleOf, viewOf } from '../page/elements.ts';
import { clip, contains, corners } from '../page/rects.ts';
import { Surface } from '../page/surface.ts';
import { type Cover, panelsFrom } from '../panels.ts';
import type { Reader } from '../realm.ts';
import type { Piece, TextLine } from './line.ts';

const ALONG = [0.5, 0.05, 0.95];
/** In a computed style, only a colour that is not opaque has either. */
const ALPHA = /rgba\(|\//;
const GRADIENT = /^(repeating-)?(linear|radial|conic)-gradient\(/;

const sheets = new WeakMap<Document, CSSStyleSheet>();

function anyAround(element: Element | null, test: (style: CSSStyleDeclaration) => boolean): boolean {
  return element !== null && (test(styleOf(element)) || anyAround(parentOf(element), test));
}

function isSeeThrough({ opacity, mixBlendMode, filter, maskImage = 'none' }: CSSStyleDeclaration): boolean {
  return opacity !== '1' || mixBlendMode !== 'normal' || maskImage !== 'none' || filter.includes('opacity');
}

function isSolid(element: Element): boolean {
  const { backgroundColor, backgroundImage, backgroundSize, backgroundClip } = styleOf(element);
  const isShaded = GRADIENT.test(backgroundImage) && !ALPHA.test(backgroundImage) && backgroundSize === 'auto';
  const isFilled = (isShaded || !ALPHA.test(backgroundColor)) && backgroundClip !== 'text';
  return isFilled && !anyAround(element, isSeeThrough);
}

/** Whether a miss of the hit test means that it is not drawn. What is inert is missed though it is. */
function mayBeCutAway(holder: Element): boolean {
  const isCut = anyAround(holder, (style) => style.backfaceVisibility === 'hidden' || style.clipPath !== 'none');
  return isCut && !holder.closest('[inert]') && !holder.ownerDocument.querySelector('dialog[open]');
}

const holderOf = ({ element, surface }: Piece): Element | undefined => element ?? surface.canvas;

function isObscured(piece: Piece): boolean {
  const { surface, extent } = piece;
  const holder = holderOf(piece);
  if (!holder || !extent) return false;
  const page = new Surface(surface.view);
  const isFlowingIn = (other: Element): boolean => isWithin(other, holder) && styleOf(other).position === 'static';
  return ALONG.every((along) => {
    const spot = page.fromViewport(
      surface.toViewport({ x: extent.x + along * extent.width, y: extent.y + extent.height / 2 }),
    );
    const stack = elementsAt(holder.ownerDocument, spot);
    if (!stack.includes(holder)) return contains(page.extent, spot) && mayBeCutAway(holder);
    return stack.slice(0, stack.indexOf(holder)).some((cover) => isSolid(cover) && !isFlowingIn(cover));
  });
}

/** Gives the test of whether an engine's own panel hides a piece. Pieces must come in the order of their tree. */
function panelTest(): (piece: Piece) => boolean {
  const finders = new Map<Reader, (node: LiveNode) => Cover[]>();
  return ({ node, extent, surface }) => {
    const shown = extent && clip(extent, surface.extent);
    if (!node || !shown) return false;
    const panelsOver = finders.get(node.reader) ?? panelsFrom(node);
    finders.set(node.reader, panelsOver);
    return panelsOver(node).some(({ bounds }) => corners(shown).every((corner) => contains(bounds, corner)));
  };
}

/** The hit test passes over `pointer-events: none`, which HUDs and fades have. Gives the way to undo it. */
function makeAllHittable(page: Document): () => void {
  let sheet = sheets.get(page);
  if (!sheet) {
    sheet = new (viewOf(page.documentElement) as typeof window).CSSStyleSheet();
    sheet.replaceSync('* { pointer-events: auto !important }');
    sheets.set(page, sheet);
  }
  page.adoptedStyleSheets.push(sheet);
  return () => page.adoptedStyleSheets.pop();
}

/** Leaves out what lies behind an element or a panel of solid colour, such as a loading screen, or on the back of a card. */
export function unobscured(lines: TextLine[]): TextLine[] {
  const pages = new Set(lines.flatMap(({ pieces }) => pieces.flatMap((piece) => holderOf(piece)?.ownerDocument ?? [])));
  const undoings = [...pages].map(makeAllHittable);
  const isBehindPanel = panelTest();
  try {
    return lines.filter((line) => !line.pieces.every((piece) => isBehindPanel(piece) || isObscured(piece)));
  } finally {
    for (const undo of undoings) undo();
  }
}
