import type { Point } from '../../harness/model/geometry.ts';
import { BRIEF_MS } from '../clock/holds.ts';
import { listen } from '../natives.ts';
import { wrap, wrapGetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

/** One move of the mouse is these events, in this order. */
const MOVE_EVENTS = ['pointermove', 'mousemove'];

/** The lock is the browser's own. Time holds while it is granted, and each move under it is exactly one `look`. */
export function pinPointerLock(realm: Realm): void {
  let expected: Point | undefined;
  const movements = new WeakMap<Event, Point>();
  const waiting: (() => void)[] = [];
  const holdUntilChanged = (): void => {
    waiting.push(realm.holds.block('the pointer lock', { patienceMs: BRIEF_MS }));
  };
  const changed = (): void => {
    realm.uplink.post({ type: 'pointer-lock', locked: document.pointerLockElement !== null });
    for (const finish of waiting.splice(0)) finish();
  };

  listen(window, 'pointerlockchange', changed);
  listen(window, 'pointerlockerror', changed);
  wrap(Element.prototype, 'requestPointerLock', (real, element) => {
    if (document.pointerLockElement !== element) holdUntilChanged();
    return real();
  });
  wrap(Document.prototype, 'exitPointerLock', (real) => {
    if (document.pointerLockElement) holdUntilChanged();
    real();
  });

  for (const type of MOVE_EVENTS) {
    listen(window, type, (event) => {
      if (!event.isTrusted || !document.pointerLockElement) return;
      // A headless browser adds moves of its own, to bring its cursor back. In a window they are a person's.
      if (!expected) return realm.config.watched ? undefined : event.stopImmediatePropagation();
      movements.set(event, expected);
      if (type === MOVE_EVENTS.at(-1)) expected = undefined;
    });
  }
  const isLocked = (event: Event): boolean => event.isTrusted && !realm.config.watched && document.pointerLockElement !== null;
  wrapGetter(MouseEvent.prototype, 'movementX', (real, event) => movements.get(event)?.x ?? (isLocked(event) ? 0 : real));
  wrapGetter(MouseEvent.prototype, 'movementY', (real, event) => movements.get(event)?.y ?? (isLocked(event) ? 0 : real));
  wrap(PointerEvent.prototype, 'getCoalescedEvents', (real, event) => (movements.has(event) ? [event] : real()));

  realm.participants.push({
    obey(order) {
      if (order.kind === 'look') expected = order.delta;
    },
  });
}
