import type { Point } from '../../harness/model/geometry.ts';
import { listen, realFrame, realQueueMicrotask } from '../natives.ts';
import { wrap, wrapSetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';
import { isListenedFor } from './listeners.ts';

const SCROLL_KEYS = /^(Arrow|Page|Home$|End$|Space$|Tab$)/;

/**
 * Some events come only when the browser really renders, which it does on wall time and which takes up to 16 ms. So
 * whenever the game has such an event to hear, the frame waits for one real rendering; otherwise it never does.
 */
export class Rendering {
  private readonly afterwards: (() => void)[] = [];
  private isWanted = false;

  constructor(
    private readonly realm: Realm,
    private readonly changes: DomChanges,
  ) {
    realm.participants.push({
      afterTask: () => (this.isWanted ? this.render() : undefined),
      obey: ({ kind }) => (kind === 'render' ? this.renderTwice() : undefined),
    });
    this.followScrolling();
    this.followScrollingInput();
    this.followHover();
  }

  /** Whether an event of this type would reach a listener. It may say yes when it would not. */
  wouldHear(type: string, target: object | null): boolean {
    if (isListenedFor(type)) return true;
    for (let at = target; at; at = at instanceof ShadowRoot ? at.host : (at as Node).parentNode) {
      if (Reflect.get(at, `on${type}`)) return true;
    }
    return Boolean(Reflect.get(window, `on${type}`));
  }

  /** Asks for a rendering before the game's next callback. */
  want(afterwards?: () => void): void {
    this.isWanted = true;
    if (afterwards) this.afterwards.push(afterwards);
  }

  async render(): Promise<void> {
    this.isWanted = false;
    const afterwards = this.afterwards.splice(0);
    await realFrame();
    for (const callback of afterwards) callback();
  }

  private followScrolling(): void {
    const scrolled = (target: object): void => {
      this.changes.touch();
      // The game may add its listener after the call.
      realQueueMicrotask(() =>
        this.wouldHear('scroll', target === window ? document : target) ? this.want() : undefined,
      );
    };
    // Only a call that moved something costs a rendering: some games scroll to the top on every frame.
    const placeOf = (target: object): string =>
      target instanceof Element
        ? `${target.scrollLeft} ${target.scrollTop} ${target.getBoundingClientRect().y}`
        : `${window.scrollX} ${window.scrollY}`;
    const around = (scroll: () => void, target: object = window): void => {
      const before = placeOf(target);
      scroll();
      if (placeOf(target) !== before) scrolled(target);
    };
    for (const method of ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView'] as const) {
      wrap(Element.prototype, method as 'scroll', (real, element) => around(real, element));
      wrap(window, method as 'scroll', (real) => around(real));
    }
    for (const key of ['scrollTop', 'scrollLeft'] as const) {
      wrapSetter(Element.prototype, key, (real, element, value) => around(() => real(value), element));
    }
  }

  /** A key or the wheel scrolls unless the game has cancelled it, which is known only afterwards. */
  private followScrollingInput(): void {
    let last: { event: Event; path: EventTarget[] } | undefined;
    const note = (event: Event): void => {
      last = { event, path: event.composedPath() };
    };
    listen(window, 'wheel', note);
    listen<KeyboardEvent>(window, 'keydown', (event) => (SCROLL_KEYS.test(event.code) ? note(event) : undefined));
    this.realm.participants.push({
      afterTask: () => {
        const scrolls = last && !last.event.defaultPrevented && last.path.some(canScroll);
        last = undefined;
        return scrolls ? this.renderTwice() : undefined;
      },
    });
  }

  /** A scroll or a resize reaches the page with one rendering, and its events with the next. */
  private async renderTwice(): Promise<void> {
    await this.render();
    await this.render();
    this.changes.touch();
  }

  /** When the page moves under a mouse that is at rest, the browser finds out what is hovered as it renders. */
  private followHover(): void {
    let mouse: Point | undefined;
    let hovered: Element | null = null;
    let lookedAt = 0;
    const under = (): Element | null => (mouse ? document.elementFromPoint(mouse.x, mouse.y) : null);
    listen<PointerEvent>(window, 'pointermove', ({ pointerType, clientX, clientY, isTrusted, target }) => {
      if (!isTrusted || pointerType !== 'mouse') return;
      mouse = { x: clientX, y: clientY };
      hovered = target instanceof Element ? target : null;
    });
    this.realm.participants.push({
      afterFrame: () => {
        if (!mouse || lookedAt === this.changes.version) return undefined;
        lookedAt = this.changes.version;
        const before = hovered;
        hovered = under();
        if (hovered !== before && !document.pointerLockElement) this.want(() => this.want());
        return undefined;
      },
    });
  }
}

function canScroll(target: EventTarget): boolean {
  const element = target === document ? document.scrollingElement : target;
  if (!(element instanceof Element)) return false;
  const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return overflows && (target === document || /auto|scroll/.test(getComputedStyle(element).overflow));
}
