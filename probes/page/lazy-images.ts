import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';
import type { Rendering } from './rendering.ts';

/** The browser decides to load a lazy image as it renders, so it renders once for each that is shown. */
export function loadLazyImages(realm: Realm, changes: DomChanges, rendering: Rendering): void {
  const offered = new WeakMap<HTMLImageElement, string>();
  changes.onChange(() => {
    for (const image of document.images) {
      if (image.loading !== 'lazy' || image.complete) continue;
      const files = image.src + image.srcset;
      if (offered.get(image) === files || image.getClientRects().length === 0) continue;
      offered.set(image, files);
      // The load begins in a task after the first rendering.
      rendering.want(() => rendering.want(() => realm.askNode()));
    }
  });
}
