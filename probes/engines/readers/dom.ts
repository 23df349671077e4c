import { boxOf, isShown, selectAll, shadowOf, styleOf } from '../page/elements.ts';
import { area } from '../page/rects.ts';
import type { Reader } from '../realm.ts';
import { domLines } from '../text/dom-text.ts';

const NAMING = ['data-testid', 'aria-label', 'name', 'alt'];
const UNSHOWN = new Set(['script', 'style', 'link', 'meta', 'template', 'noscript']);
const CONTROLS =
  'button, a[href], input, select, textarea, summary, [onclick], [role=button], [role=tab], [role=menuitem]';

function childrenOf(element: Element): Element[] {
  const children: Element[] = [];
  for (const parent of [shadowOf(element), element]) {
    for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) {
      if (!UNSHOWN.has(child.localName)) children.push(child);
    }
  }
  return children;
}

function nameOf(element: Element): string | undefined {
  if (!element.hasAttributes()) return undefined;
  const attribute = NAMING.find((each) => element.getAttribute(each));
  return attribute && (element.getAttribute(attribute) as string);
}

const NAMED = NAMING.map((attribute) => `[${attribute}]`).join();

/** For the elements that have this id or tag, and all that have a name. */
function selectorFor(word: string): string {
  const escaped = CSS.escape(word);
  return `#${escaped},${escaped},${NAMED}`;
}

function isPressable(element: Element): boolean {
  const points = (each: Element | null): boolean => each !== null && styleOf(each).cursor === 'pointer';
  const listens = element.matches(CONTROLS) || Boolean((element as HTMLElement).onclick);
  const invites = listens || (points(element) && !points(element.parentElement));
  return invites && element.localName !== 'canvas' && !element.matches(':disabled');
}

/** The document's elements, shadow roots included. */
export function domReader(): Reader<Element> {
  return {
    engine: 'dom',
    elements: true,
    roots: () => (document.body ? childrenOf(document.body) : []),
    children: childrenOf,
    narrow(word) {
      if (word === '') return [];
      return selectAll(document, selectorFor(word)).filter(({ localName }) => !UNSHOWN.has(localName));
    },
    id: (element) => element.getAttribute('id') ?? undefined,
    name: nameOf,
    type: (element) => element.localName,
    undrawn: (element) => !isShown(element),
    position(element) {
      const { x, y, width, height } = boxOf(element);
      const rendered = element.getClientRects().length > 0;
      return rendered ? { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY } : undefined;
    },
    bounds(element) {
      const box = boxOf(element);
      if (area(box) > 0) return box;
      // A wrapper whose children are all positioned has no size, but they show.
      return element.childElementCount > 0 || shadowOf(element) ? undefined : null;
    },
    text: (element) =>
      domLines(element)
        .map((line) => line.text)
        .join(' '),
    pressable: isPressable,
  };
}
