// The page's elements, through shadow roots. They may belong to any same-origin frame, so nothing uses `instanceof`.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { wrap } from '../../patch.ts';
import { isRendered } from '../../rendered.ts';

const SHADOW = Symbol.for('game-harness.shadow');
const ALL_SHADOWS = Symbol.for('game-harness.shadows');
type Host = Element & { [SHADOW]?: ShadowRoot };
type View = Window & { [ALL_SHADOWS]?: Set<WeakRef<ShadowRoot>> };

/** Keeps a list of shadow roots, so that no search has to look for them. A player sees closed ones like any other. */
export function noteShadowRoots(): void {
  const all = new Set<WeakRef<ShadowRoot>>();
  // On the window, which in an iframe outlives its first, blank document.
  Object.defineProperty(window, ALL_SHADOWS, { value: all, configurable: true });
  const note = (root: ShadowRoot): ShadowRoot => {
    if (!(SHADOW in root.host)) all.add(new WeakRef(root));
    Object.defineProperty(root.host, SHADOW, { value: root, configurable: true });
    return root;
  };
  wrap(Element.prototype, 'attachShadow', (real) => note(real()));
  const noteDeclared = (root: ParentNode): void => {
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) noteDeclared(note(shadowRoot));
  };
  addEventListener('DOMContentLoaded', () => noteDeclared(document));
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

/** A document, and the shadow roots that are in it. */
export function rootsOf(page: Document): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [page];
  const all = (page.defaultView as View | null)?.[ALL_SHADOWS];
  for (const reference of all ?? []) {
    const root = reference.deref();
    if (!root) all?.delete(reference);
    else if (root.isConnected && root.ownerDocument === page) roots.push(root);
  }
  return roots;
}

/** `querySelectorAll`, in shadow roots too. */
export function selectAll(page: Document, selector: string): Element[] {
  return rootsOf(page).flatMap((root) => [...root.querySelectorAll(selector)]);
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
  const box = boxed(element);
  return box !== null && isRendered(box) && (!frame || isShown(frame));
}

const CLICKED = 'button, a[href], input, select, [onclick], [role=button]';
const DISABLED = ':is(button, input, select, textarea, option):disabled';

/** Why the browser would keep a click on this element from the game, if it would. */
export function whyDeaf(element: Element | null): string | undefined {
  for (let each = element; each; each = parentOf(each)) {
    if (each.hasAttribute('inert')) return `${describeElement(each)} is inert`;
    const control = (each.localName === 'label' && (each as HTMLLabelElement).control) || each;
    if (control.matches(DISABLED)) return `${describeElement(control)} is disabled`;
    if (each.matches(CLICKED) && [each, element].every((part) => part && styleOf(part).pointerEvents === 'none'))
      return `${describeElement(each)} has pointer-events: none`;
    // A modal dialog is exempt from what is inert around it.
    if (each.matches('dialog:modal')) return undefined;
  }
  return undefined;
}

export function boxOf(element: Element | Range): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** `div#veil`, `button.buy`. */
export function describeElement(element: Element): string {
  const [firstClass] = element.classList;
  const suffix = element.id ? `#${element.id}` : firstClass && `.${firstClass}`;
  return `${element.localName}${suffix ?? ''}`;
}
