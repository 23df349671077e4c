import { listen } from '../natives.ts';
import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';

/** An `<object>` or `<embed>` starts to load when the browser next lays the page out. The page's load waits for its own. */
export function nameLateEmbeds(realm: Realm, changes: DomChanges): void {
  const seen = new WeakMap<Element, string>();
  const fresh = (): Element[] =>
    [...document.getElementsByTagName('object'), ...document.getElementsByTagName('embed')].filter((tag) => {
      const address = tag instanceof HTMLObjectElement ? tag.data : tag.src;
      const isNew = seen.get(tag) !== address;
      seen.set(tag, address);
      return isNew && address.startsWith('http');
    });

  listen(window, 'load', () => {
    fresh();
    changes.onChange(() => {
      for (const tag of fresh()) {
        const close = realm.openLeak('iframe', `an <${tag.localName}> loads on real time`);
        for (const type of ['load', 'error']) listen(tag, type, close);
      }
    });
  });
}
