import type { Point } from '../../harness/model/geometry.ts';
import { BRIEF_MS } from '../clock/holds.ts';
import { construct, dispatch, listen } from '../natives.ts';
import { wrap, wrapGetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

const LOCKED_EVENTS =
  'pointermove mousemove pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu wheel'.split(' ');

/** Grants the pointer lock on a known frame, and gives each move under it the size of its `look`. */
export function pinPointerLock(realm: Realm): void {
  listen(window, 'pointerlockchange', () =>
    realm.uplink.post({ type: 'pointer-lock', locked: document.pointerLockElement !== null }),
  );
  sizeMoves(realm);
  if (realm.config.watched) holdForRealLock(realm);
  else emulateLock(realm);
}

function sizeMoves(realm: Realm): void {
  let expected: Point | undefined;
  const movements = new WeakMap<Event, Point>();
  // One move of the mouse is these two events, in this order.
  listen(window, 'pointermove', (event) => expected && event.isTrusted && movements.set(event, expected));
  listen(window, 'mousemove', (event) => {
    if (!expected || !event.isTrusted) return;
    movements.set(event, expected);
    expected = undefined;
  });
  wrapGetter(MouseEvent.prototype, 'movementX', (real, event) => movements.get(event)?.x ?? real);
  wrapGetter(MouseEvent.prototype, 'movementY', (real, event) => movements.get(event)?.y ?? real);
  wrap(PointerEvent.prototype, 'getCoalescedEvents', (real, event) => (movements.has(event) ? [event] : real()));
  realm.participants.push({
    obey(order) {
      if (order.kind === 'look') expected = order.delta;
    },
  });
}

function holdForRealLock({ holds }: Realm): void {
  const waiting: (() => void)[] = [];
  const hold = (): number => waiting.push(holds.block('the pointer lock', { patienceMs: BRIEF_MS }));
  for (const type of ['pointerlockchange', 'pointerlockerror']) {
    listen(window, type, () => {
      for (const finish of waiting.splice(0)) finish();
    });
  }
  wrap(Element.prototype, 'requestPointerLock', (real, element) => {
    if (document.pointerLockElement !== element) hold();
    return real();
  });
  wrap(Document.prototype, 'exitPointerLock', (real) => {
    if (document.pointerLockElement) hold();
    real();
  });
}

/** A headless browser has no cursor to lock, and under a real lock it floods the page with moves of its own. */
function emulateLock({ holds }: Realm): void {
  let locked: Element | null = null;
  /** After the game itself has let go, it may lock again without a new gesture. */
  let mayRelock = false;
  const inTurn = (change: () => void): void => holds.enqueue('the pointer lock', change)();
  const announce = (type: string): void => dispatch(document, new Event(type, { bubbles: true }));
  const lockTo = (element: Element | null): void => {
    if (locked === element) return;
    locked = element;
    announce('pointerlockchange');
  };

  wrapGetter(Document.prototype, 'pointerLockElement', () => (locked?.isConnected ? locked : null));
  wrap(Element.prototype, 'requestPointerLock', (_real, element) => {
    const isAllowed = element.isConnected && (navigator.userActivation.isActive || mayRelock || locked !== null);
    return new Promise((resolve, reject) =>
      inTurn(() => {
        if (isAllowed) return resolve(lockTo(element));
        announce('pointerlockerror');
        reject(new DOMException('A user gesture is required to request Pointer Lock.', 'NotAllowedError'));
      }),
    );
  });
  wrap(Document.prototype, 'exitPointerLock', () => {
    mayRelock ||= locked !== null;
    inTurn(() => lockTo(null));
  });

  // The browser keeps Escape for itself while the pointer is locked.
  listen<KeyboardEvent>(window, 'keydown', (event) => {
    if (!locked || event.code !== 'Escape' || !event.isTrusted) return;
    event.stopImmediatePropagation();
    mayRelock = false;
    lockTo(null);
  });
  // Whatever lies under the cursor, such as a crosshair, the events are the locked element's.
  for (const type of LOCKED_EVENTS) {
    listen(window, type, (event) => {
      if (!locked?.isConnected || !event.isTrusted || event.composedPath()[0] === locked) return;
      event.stopImmediatePropagation();
      dispatch(locked, construct(event.constructor, [type, event]));
    });
  }
}
