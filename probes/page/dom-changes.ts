import { listen } from '../natives.ts';
import { wrap } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import { withDocument } from './documents.ts';

const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
/** Events that change which style rules match, with no change to the DOM. */
const RESTYLING_EVENTS = `pointerover pointerout pointerdown pointerup focusin focusout input change toggle
  hashchange fullscreenchange`.split(/\s+/);

/** Knows when the page may look different, so that a game that only draws on a canvas pays for no style or layout. */
export class DomChanges {
  /** Goes up with each change. */
  version = 0;
  private handled = 0;
  private readonly handlers: (() => void)[] = [];
  private shadows: WeakRef<ShadowRoot>[] = [];

  constructor(realm: Realm) {
    const touch = (): void => this.touch();
    const observer = new MutationObserver(touch);
    withDocument(() => {
      observer.observe(document, EVERYTHING);
      listen(document, 'load', touch);
    });
    for (const type of RESTYLING_EVENTS) listen(window, type, touch);
    wrap(Element.prototype, 'attachShadow', (real) => {
      const root = real();
      observer.observe(root, EVERYTHING);
      this.shadows.push(new WeakRef(root));
      return root;
    });
    for (const method of ['insertRule', 'deleteRule', 'replaceSync'] as const) {
      wrap(CSSStyleSheet.prototype, method as 'insertRule', (real) => {
        touch();
        return real();
      });
    }
    realm.participants.push({ afterTask: () => void this.flush() });
  }

  /** The document and its shadow roots. */
  get roots(): (Document | ShadowRoot)[] {
    this.shadows = this.shadows.filter((shadow) => shadow.deref());
    return [document, ...this.shadows.map((shadow) => shadow.deref() as ShadowRoot)];
  }

  touch(): void {
    this.version++;
  }

  /** `handler` runs after each callback that changed something. */
  onChange(handler: () => void): void {
    this.handlers.push(handler);
  }

  flush(): void {
    if (this.handled === this.version) return;
    this.handled = this.version;
    for (const handler of this.handlers) handler();
  }
}
