// A person's input comes at any moment, and a routine's only between frames. This makes the first like the second.
import { construct, dispatch, listen } from '../natives.ts';
import type { Realm } from '../realm/realm.ts';
import { actOf } from './acts.ts';

const INPUT_EVENTS = `keydown keypress keyup input pointerdown pointermove pointerup pointerover pointerout pointerenter
  pointerleave mousedown mousemove mouseup mouseover mouseout mouseenter mouseleave click auxclick dblclick contextmenu
  wheel touchstart touchmove touchend`.split(/\s+/);
/** Their copies do what they would have done, so they themselves must not. */
const ACTIVATING = ['click', 'auxclick', 'contextmenu'];
const DOOR = Symbol.for('game-harness.door');

interface Held {
  event: Event;
  target: EventTarget;
}

/** Open between frames. What comes while it is shut waits, and is sent as a copy when it opens. */
export class Door {
  /** How many frames have passed, while it is open. */
  private openAfter: number | undefined;
  private hasOpened = false;
  private readonly held: Held[] = [];
  /** The events, by `kindOf`, whose default the game prevented last time. */
  private readonly prevented = new Set<string>();
  private readonly admitted: Event[] = [];

  constructor(private readonly realm: Realm) {}

  /** Lets input in for as long as `waiting` lasts. */
  async openDuring(waiting: () => Promise<void>, framesPassed: number): Promise<void> {
    this.hasOpened = true;
    this.openAfter = framesPassed;
    for (const { event, target } of this.held.splice(0)) {
      const copy = construct(event.constructor, [event.type, event]) as Event;
      this.admit(copy);
      dispatch(target, copy);
      await this.realm.settle();
    }
    await waiting();
    this.openAfter = undefined;
    for (const event of this.admitted.splice(0)) {
      if (event.defaultPrevented) this.prevented.add(kindOf(event));
      else this.prevented.delete(kindOf(event));
    }
    await this.realm.settle();
  }

  knock(event: Event): void {
    if (this.openAfter !== undefined) {
      this.admit(event);
      return;
    }
    event.stopImmediatePropagation();
    // Before frame 0 a routine can press nothing, so neither can a person.
    const isRefused = !this.hasOpened || ACTIVATING.includes(event.type) || this.prevented.has(kindOf(event));
    if (isRefused && event.cancelable) event.preventDefault();
    if (this.hasOpened) this.held.push({ event, target: event.composedPath()[0] as EventTarget });
  }

  private admit(event: Event): void {
    const { realm, openAfter: after = 0 } = this;
    this.admitted.push(event);
    const act = realm.aside(() => actOf(event));
    if (act) realm.uplink.post({ type: 'act', act: { ...act, after } });
  }
}

function kindOf(event: Event): string {
  return `${event.type} ${(event as KeyboardEvent).code}`;
}

/** Has to come before every other listener. A same-origin iframe shares the page's door. */
export function installDoor(realm: Realm): void {
  if (window === window.top) realm.door = new Door(realm);
  const door: Door | undefined = realm.door ?? (window.frameElement ? Reflect.get(window.parent, DOOR) : undefined);
  Object.defineProperty(window, DOOR, { value: door });
  for (const type of INPUT_EVENTS) listen(window, type, (event) => event.isTrusted && door?.knock(event));
}
