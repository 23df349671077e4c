// A browser reports an unhandled rejection in a later task, and a page that is being hidden for good gets none.
// So from `pagehide` on, the probe follows the promises that it can get hold of: those that the game's handlers
// return, and those that `Promise` and `then` make. That of an async function, if it is simply dropped, is out of reach.
import { apply, listen, whenSettled } from '../natives.ts';
import { wrap, wrapConstructor } from '../patch.ts';
import { errorNote } from './errors.ts';
import { isPageGoing, keepIfLast } from './last-errors.ts';

const LAST_EVENTS = ['pagehide', 'visibilitychange', 'unload'];

const followed = new WeakSet<object>();
const handled = new WeakSet<object>();
/** For each rejection that has been reported, the way to take that back. */
const retractions = new WeakMap<object, (() => void) | undefined>();
let isGoing = false;
let isFollowing = false;

export function watchLastRejections(): void {
  followListeners();
  listen(window, 'pagehide', () => {
    if (isGoing || !isPageGoing()) return;
    isGoing = true;
    followNewPromises();
    noticeHandling();
    followHandler(window, 'onpagehide');
    followHandler(window, 'onunload');
    followHandler(document, 'onvisibilitychange');
  });
}

function follow<Value>(value: Value): Value {
  if (!isGoing || !(value instanceof Promise) || followed.has(value)) return value;
  followed.add(value);
  const report = (reason: unknown): void => {
    if (!handled.has(value)) retractions.set(value, keepIfLast(errorNote('rejection', reason)));
  };
  isFollowing = true;
  whenSettled(value, () => {}, report);
  isFollowing = false;
  return value;
}

function followNewPromises(): void {
  wrap(Promise.prototype, 'then', (real) => follow(real()));
  // `Promise.all` and its kin make theirs through this too.
  wrapConstructor('Promise', (real) => follow(real()));
}

/** Both `then` and `await` ask a promise for its constructor, which is the only trace that `await` leaves. */
function noticeHandling(): void {
  Object.defineProperty(Promise.prototype, 'constructor', {
    get(this: object) {
      if (isFollowing) return Promise;
      handled.add(this);
      retractions.get(this)?.();
      return Promise;
    },
  });
}

function followHandler(target: object, property: string): void {
  const handler: unknown = Reflect.get(target, property);
  if (typeof handler === 'function') Reflect.set(target, property, following(handler as EventListener));
}

function following(listener: EventListenerOrEventListenerObject): EventListener {
  return function (this: unknown, event) {
    return follow(typeof listener === 'function' ? apply(listener, this, [event]) : listener.handleEvent(event));
  };
}

function followListeners(): void {
  const standIns = new WeakMap<object, EventListener>();
  for (const method of ['addEventListener', 'removeEventListener'] as const) {
    wrap(EventTarget.prototype, method, (real, _target, [type, listener, ...options]) => {
      if (!LAST_EVENTS.includes(type) || !listener) return real();
      if (!standIns.has(listener)) standIns.set(listener, following(listener));
      return real([type, standIns.get(listener), ...options]);
    });
  }
}
