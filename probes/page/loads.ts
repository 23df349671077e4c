import { LOAD_TRIPWIRE } from '../../harness/model/probe.ts';
import { EventGate } from '../clock/event-gate.ts';
import { isHeld } from '../clock/requests.ts';
import { listen } from '../natives.ts';
import { wrap, wrapSetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import { reportUnusable } from '../realm/unusable.ts';
import { withDocument } from './documents.ts';
import { noteScript } from './modules.ts';
import { hearFailure } from './unusable-files.ts';

const IMAGE = 'an image';

/** Tells Node to look whenever the document starts any load at all. The game never sees the reports. */
export function watchTripwire(realm: Realm): void {
  listen(window, 'error', (event) => hearFailure(realm, event));
  // Node does not see a worklet's loads.
  wrap(globalThis.Worklet?.prototype, 'addModule', (real, _, [url]) =>
    real().catch((error) => {
      reportUnusable(realm, url, 'script');
      throw error;
    }),
  );
  listen<SecurityPolicyViolationEvent>(window, 'securitypolicyviolation', (event) => {
    realm.askNode();
    if (event.originalPolicy === LOAD_TRIPWIRE) event.stopImmediatePropagation();
    const message = problemShownBy(event);
    const stack = `at ${event.documentURI}:${event.lineNumber}:1`;
    if (message) realm.uplink.post({ type: 'error', kind: 'load', message, stack });
  });
}

function problemShownBy(violation: SecurityPolicyViolationEvent): string | undefined {
  const { effectiveDirective, originalPolicy, blockedURI, disposition } = violation;
  if (effectiveDirective !== 'script-src-elem') return undefined;
  if (originalPolicy === LOAD_TRIPWIRE) return noteScript(blockedURI);
  const isBlocked = disposition === 'enforce' && blockedURI === 'inline';
  return isBlocked ? "An inline script was blocked by the page's Content Security Policy" : undefined;
}

/** Holds time for the loads that a document has and a worker has not, and puts images in request order. Their files go into `imageFiles`. */
export function holdPageLoads(realm: Realm, imageFiles: Set<string>): void {
  const { holds } = realm;
  const gate = new EventGate(realm, ['load', 'error'], ['load', 'error']);
  // An image that is not in the document has no events for the window to hear.
  const watched = new WeakSet<Element>();

  const started = (image: HTMLImageElement): void => {
    if (!watched.has(image)) listen(image, 'error', (event) => hearFailure(realm, event));
    watched.add(image);
    if (image.src.startsWith(`${origin}/`)) imageFiles.add(image.src);
    // A lazy image, or one in a template, may never load.
    const loads = image.loading !== 'lazy' && image.ownerDocument === document && image.hasAttribute('src');
    if (loads && isHeld(realm, image.src)) gate.close(image, IMAGE);
    else gate.cancel(image);
  };
  wrapSetter(HTMLImageElement.prototype, 'src', (real, image, value) => {
    real(value);
    started(image);
  });
  wrapSetter(HTMLImageElement.prototype, 'loading', (real, image, value) => {
    real(value);
    if (value === 'lazy' && !image.complete) gate.cancel(image);
  });
  wrap(Element.prototype, 'removeAttribute', (real, element, [name]) => {
    real();
    if (name === 'src') gate.cancel(element);
  });
  // Games count on every image's `load` coming before the window's.
  const beforeLoad = (): void => (document.readyState === 'complete' ? holds.deliverFinished(IMAGE) : undefined);
  withDocument(() => listen(document, 'readystatechange', beforeLoad));

  wrap(HTMLImageElement.prototype, 'decode', (real, image) =>
    isHeld(realm, image.src) ? holds.inOrder(real(), 'decoding an image') : real(),
  );
  wrap(HTMLCanvasElement.prototype, 'toBlob', (real, _, [callback, ...options]) => {
    if (typeof callback !== 'function') return real();
    let blob: Blob | null = null;
    const encoded = (result: Blob | null): void => {
      blob = result;
      finish();
    };
    real([encoded, ...options]);
    const finish = holds.enqueue('encoding a canvas', () => callback(blob));
  });
  holdFonts(realm);
}

/** A font that a style asked for is still being decoded, on another thread, after it has arrived. */
function holdFonts(realm: Realm): void {
  const { holds } = realm;
  const held = new WeakSet<FontFace>();
  let lookedAt = 0;
  realm.participants.push({
    afterTask() {
      if (holds.begun === lookedAt) return undefined;
      for (const font of document.fonts) {
        if (font.status !== 'loading' || held.has(font)) continue;
        held.add(font);
        holds.blocking(font.loaded, `the font ${font.family}`, { mayBeEndless: true }).catch(() => {});
      }
      lookedAt = holds.begun;
      return undefined;
    },
  });
}
