import { dispatch } from '../natives.ts';
import { wrap, wrapGetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

/** Makes the page behave as a tab that the player has left, or come back to. */
export function emulateVisibility(realm: Realm): void {
  let shownAsHidden = false;
  wrapGetter(Document.prototype, 'hidden', () => realm.hidden);
  wrapGetter(Document.prototype, 'visibilityState', () => (realm.hidden ? 'hidden' : 'visible'));
  wrap(Document.prototype, 'hasFocus', (real) => !realm.hidden && real());

  realm.participants.push({
    obey(order) {
      if (order.kind !== 'visibility' || order.hidden === shownAsHidden) return;
      shownAsHidden = order.hidden;
      if (order.hidden) dispatch(window, new FocusEvent('blur'));
      dispatch(document, new Event('visibilitychange', { bubbles: true }));
      if (!order.hidden) dispatch(window, new FocusEvent('focus'));
    },
  });
}
