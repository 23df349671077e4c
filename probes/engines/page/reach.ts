// What a player could see of a document, if need be by scrolling.
import type { Rect } from '../../../harness/model/geometry.ts';
import { boxOf, parentOf, styleOf, viewOf } from './elements.ts';
import { clip } from './rects.ts';

const FAR = 1e7;
const NOWHERE = { x: -FAR, y: -FAR, width: 0, height: 0 };

/** A box that clips or scrolls what is in it. */
interface Opening {
  /** What can be brought into it. */
  reach: Rect;
  /** Where that then is, along the axes on which it scrolls. */
  shownAt: Partial<Rect>;
}

function openingOf(box: Rect, overflow: [x: string, y: string], scroller: Element): Opening {
  const opening = { reach: { ...box }, shownAt: {} };
  const axes = [
    ['x', 'width', overflow[0], scroller.scrollWidth - scroller.clientWidth, scroller.scrollLeft],
    ['y', 'height', overflow[1], scroller.scrollHeight - scroller.clientHeight, scroller.scrollTop],
  ] as const;
  for (const [start, size, rule, range, scrolled] of axes) {
    if (rule === 'visible') Object.assign(opening.reach, { [start]: -FAR, [size]: 2 * FAR });
    if (rule !== 'auto' && rule !== 'scroll') continue;
    // A list that grows upwards or leftwards counts its scroll from the far end, in negative numbers.
    const reversed = scrolled < 0 || styleOf(scroller).flexDirection.endsWith('reverse');
    Object.assign(opening.reach, {
      [start]: box[start] - scrolled - (reversed ? range : 0),
      [size]: box[size] + range,
    });
    Object.assign(opening.shownAt, { [start]: box[start], [size]: box[size] });
  }
  return opening;
}

interface Layout {
  position: string;
  transformed: boolean;
  opening?: Opening;
}

/** It measures each box once, so it is good for one look at a document that does not change meanwhile. */
export class Reach {
  readonly #layouts = new Map<Element, Layout>();
  readonly #root: Element;
  /** The element whose overflow is the viewport's. */
  readonly #page: Element;
  readonly #scrolling: Opening;
  readonly #fixed: Opening;

  constructor(page: Document) {
    const { documentElement: root, body, scrollingElement } = page;
    this.#root = root;
    this.#page = body && styleOf(root).overflow === 'visible' ? body : root;
    const viewport = { x: 0, y: 0, width: viewOf(root).innerWidth, height: viewOf(root).innerHeight };
    const { overflowX, overflowY } = styleOf(this.#page);
    const rule = (overflow: string): string => (overflow === 'visible' ? 'auto' : overflow);
    this.#scrolling = openingOf(viewport, [rule(overflowX), rule(overflowY)], scrollingElement ?? root);
    this.#fixed = { reach: viewport, shownAt: {} };
  }

  /** Whether any of `rect`, a part of `element`, could be seen. */
  includes(element: Element, rect: Rect): boolean {
    let left = rect;
    let position = 'static';
    for (let each: Element | null = element; each && each !== this.#root; each = parentOf(each)) {
      const layout = this.#layoutOf(each);
      const escaped = position === 'fixed' || (position === 'absolute' && layout.position === 'static');
      if (escaped && !layout.transformed) continue;
      position = layout.position;
      if (!layout.opening) continue;
      const inside = clip(left, layout.opening.reach);
      if (!inside) return false;
      left = { ...inside, ...layout.opening.shownAt };
    }
    return clip(left, (position === 'fixed' ? this.#fixed : this.#scrolling).reach) !== undefined;
  }

  #layoutOf(element: Element): Layout {
    const known = this.#layouts.get(element);
    if (known) return known;
    const style = styleOf(element);
    const layout: Layout = { position: style.position, transformed: style.transform !== 'none' };
    // The usual ways of keeping text for screen readers alone.
    if (style.clip === 'rect(0px, 0px, 0px, 0px)' || style.clipPath === 'inset(50%)') {
      layout.opening = { reach: NOWHERE, shownAt: {} };
    } else if (element !== this.#page && style.overflow !== 'visible' && style.display !== 'inline') {
      layout.opening = openingOf(boxOf(element), [style.overflowX, style.overflowY], element);
    }
    this.#layouts.set(element, layout);
    return layout;
  }
}
