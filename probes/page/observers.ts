import { hop } from '../natives.ts';
import { wrap, wrapConstructor } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';
import type { Rendering } from './rendering.ts';

interface Entry {
  target: Element;
}

interface Watch {
  /** All that the observer's entries depend on, as text. */
  measure(target: Element): string;
  /** Each target's measure when it was last looked at. */
  measures: Map<Element, string>;
  /** The browser's newest entry for each target, not yet delivered. */
  entries: Map<Element, Entry>;
  deliver(entries: Entry[]): void;
}

function sizeOf(target: Element): string {
  const { width, height } = getComputedStyle(target);
  return `${width} ${height} ${target.clientWidth} ${target.clientHeight} ${target.checkVisibility()}`;
}

function placeOf(target: Element): string {
  const { x, y, width, height } = target.getBoundingClientRect();
  return `${x} ${y} ${width} ${height} ${window.innerWidth} ${window.innerHeight}`;
}

/** Resize and intersection observers hear of a change at the end of its frame, not when the browser next renders. */
export function pinObservers(realm: Realm, changes: DomChanges, rendering: Rendering): void {
  const watches = new WeakMap<object, Watch>();
  const active = new Set<Watch>();
  let lookedAt = 0;

  function pin(name: 'ResizeObserver', measure: Watch['measure']): void {
    wrapConstructor(name, (real, [callback, ...options]) => {
      if (typeof callback !== 'function') return real();
      const deliver = (entries: Entry[]): void => callback.call(observer, entries as ResizeObserverEntry[], observer);
      const watch: Watch = { measure, measures: new Map(), entries: new Map(), deliver };
      const keep = (entries: Entry[]): void => {
        for (const entry of entries) watch.entries.set(entry.target, entry);
      };
      const observer = real([keep, ...options]);
      watches.set(observer, watch);
      return observer;
    });

    const { prototype } = globalThis[name];
    const follow = (method: keyof ResizeObserver, update: (watch: Watch, target: Element) => void): void =>
      wrap(prototype, method as 'observe', (real, observer, [target]) => {
        real();
        const watch = watches.get(observer);
        if (!watch) return;
        update(watch, target);
        active[watch.measures.size > 0 ? 'add' : 'delete'](watch);
        changes.touch();
      });
    follow('observe', ({ measures }, target) => measures.has(target) || measures.set(target, ''));
    follow('unobserve', ({ measures }, target) => measures.delete(target));
    follow('disconnect', ({ measures }) => measures.clear());
  }

  pin('ResizeObserver', sizeOf);
  pin('IntersectionObserver' as 'ResizeObserver', placeOf);

  function changedTargets({ measure, measures }: Watch): Element[] {
    return [...measures].flatMap(([target, before]) => {
      measures.set(target, measure(target));
      return measures.get(target) === before ? [] : [target];
    });
  }

  async function deliverAll(changed: [Watch, Element[]][]): Promise<void> {
    await rendering.render();
    // Intersections are announced in a task after the rendering.
    await hop();
    for (const [watch, targets] of changed) {
      const entries = targets.flatMap((target) => (watch.measures.has(target) && watch.entries.get(target)) || []);
      watch.entries.clear();
      if (entries.length > 0) await realm.runTask(() => watch.deliver(entries));
    }
  }

  realm.participants.push({
    afterFrame() {
      if (active.size === 0 || lookedAt === changes.version || realm.hidden) return undefined;
      lookedAt = changes.version;
      const changed = [...active].map((watch): [Watch, Element[]] => [watch, changedTargets(watch)]);
      return changed.some(([, targets]) => targets.length > 0) ? deliverAll(changed) : undefined;
    },
  });
}
