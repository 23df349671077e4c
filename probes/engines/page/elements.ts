// The page's elements, through shadow roots. They may belong to any same-origin frame, so nothing uses `instanceof`.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { apply } from '../../natives.ts';
import { clip } from './rects.ts';

const SHADOW = Symbol.for('game-harness.shadow');
type Host = Element & { [SHADOW]?: ShadowRoot };

/** Keeps hold of closed shadow roots, which a player sees like any other. */
export function noteShadowRoots(): void {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (this: Host, ...args): ShadowRoot {
    const root: ShadowRoot = apply(attachShadow, this, args);
    Object.defineProperty(this, SHADOW, { value: root, configurable: true });
    return root;
  };
}

export const shadowOf = (element: Host): ShadowRoot | null => element[SHADOW] ?? element.shadowRoot;

export const viewOf = (element: Element): Window => element.ownerDocument.defaultView ?? window;

export const styleOf = (element: Element): CSSStyleDeclaration => getComputedStyle(element);

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

/** The parent that lays it out: a slot, a shadow root's host, or the plain parent. */
export function parentOf(element: Element): Element | null {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

/** The children that it lays out. */
export function shownChildren(element: Element): Iterable<Node> {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length > 0 ? assigned : (shadowOf(element) ?? element).childNodes;
}

export function isWithin(element: Element | null, ancestor: Element): boolean {
  return element !== null && (element === ancestor || isWithin(parentOf(element), ancestor));
}

/** `querySelectorAll`, in shadow roots too. */
export function selectAll(root: Document | ShadowRoot, selector: string): Element[] {
  let found = [...root.querySelectorAll(selector)];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const shadow = shadowOf(walker.currentNode as Element);
    if (shadow) found = found.concat(selectAll(shadow, selector));
  }
  return found;
}

/** The elements that take presses at a point of the document's viewport, topmost first. */
export function elementsAt(root: Document | ShadowRoot, point: Point): Element[] {
  const stack = root.elementsFromPoint(point.x, point.y);
  const shadow = stack[0] && shadowOf(stack[0]);
  return shadow && shadow !== root ? elementsAt(shadow, point) : stack;
}

/** Whether it is rendered and not transparent, and so is each frame around it. */
export function isShown(element: Element): boolean {
  const boxed = (each: Element | null): Element | null =>
    each && styleOf(each).display === 'contents' ? boxed(parentOf(each)) : each;
  const frame = viewOf(element).frameElement;
  const shown = boxed(element)?.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }) ?? false;
  return shown && (!frame || isShown(frame));
}

export function boxOf(element: Element | Range): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

const FAR = 1e7;

/** What is left of `rect` once a box has clipped it; or, where the box scrolls to it, the box. */
function through(rect: Rect, box: Rect, overflow: [x: string, y: string], scroller: Element): Rect | undefined {
  const reach = { ...box };
  const seen = { ...rect };
  const axes = [
    ['x', 'width', overflow[0], scroller.scrollWidth - scroller.clientWidth, scroller.scrollLeft],
    ['y', 'height', overflow[1], scroller.scrollHeight - scroller.clientHeight, scroller.scrollTop],
  ] as const;
  for (const [start, size, rule, range, scrolled] of axes) {
    if (rule === 'visible') Object.assign(reach, { [start]: -FAR, [size]: 2 * FAR });
    if (rule !== 'auto' && rule !== 'scroll') continue;
    Object.assign(reach, { [start]: box[start] - scrolled, [size]: box[size] + range });
    Object.assign(seen, { [start]: box[start], [size]: box[size] });
  }
  return clip(rect, reach) && (clip(seen, reach) ?? seen);
}

/** Whether a player could see any of `rect`, a part of `element`, if need be by scrolling. */
export function isReachable(element: Element, rect: Rect): boolean {
  const { documentElement: root, body, scrollingElement } = element.ownerDocument;
  // The body's overflow is the viewport's, unless the root has its own.
  const page = body && styleOf(root).overflow === 'visible' ? body : root;
  let left: Rect | undefined = rect;
  let position = 'static';
  for (let each: Element | null = element; left && each && each !== root; each = parentOf(each)) {
    const style = styleOf(each);
    const escaped = position === 'fixed' || (position === 'absolute' && style.position === 'static');
    if (escaped && style.transform === 'none') continue;
    position = style.position;
    if (style.clip === 'rect(0px, 0px, 0px, 0px)' || style.clipPath === 'inset(50%)') return false;
    const clips = each !== page && style.overflow !== 'visible' && style.display !== 'inline';
    if (clips) left = through(left, boxOf(each), [style.overflowX, style.overflowY], each);
  }
  const { innerWidth: width, innerHeight: height } = viewOf(element);
  const { overflowX, overflowY } = styleOf(page);
  const rule = (overflow: string): string => (position === 'fixed' || /hidden|clip/.test(overflow) ? 'clip' : 'auto');
  const viewport = { x: 0, y: 0, width, height };
  return !!left && !!through(left, viewport, [rule(overflowX), rule(overflowY)], scrollingElement ?? root);
}

/** `div#veil`, `button.buy`. */
export function describeElement(element: Element): string {
  const [firstClass] = element.classList;
  const suffix = element.id ? `#${element.id}` : firstClass && `.${firstClass}`;
  return `${element.localName}${suffix ?? ''}`;
}
