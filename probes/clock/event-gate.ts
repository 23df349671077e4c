import { construct, dispatch, listen } from '../natives.ts';
import type { Realm } from '../realm/realm.ts';
import type { HoldOptions } from './holds.ts';

interface Pending {
  /** The newest event of each type: how many `progress` events come depends on the machine. */
  events: Map<string, Event>;
  finish(): void;
  onEnd?(): void;
}

/** Keeps back the events of a load, and sends copies of them when it is the load's turn. */
export class EventGate {
  private readonly watched = new WeakSet<EventTarget>();
  private readonly pending = new WeakMap<EventTarget, Pending>();

  /** `types` are sent in this order, and any of `lastTypes` ends the load. */
  constructor(
    private readonly realm: Realm,
    private readonly types: string[],
    private readonly lastTypes: string[],
  ) {}

  /** Has to come before the game's own listeners, unless the target is an element. */
  watch(target: EventTarget): void {
    if (this.watched.has(target)) return;
    this.watched.add(target);
    for (const type of this.types) listen(target, type, (event) => this.keep(target, event));
  }

  /** Holds time, and the target's events, until its load has ended. */
  close(target: EventTarget, label: string, options: HoldOptions & Pick<Pending, 'onEnd'> = {}): void {
    this.watch(target);
    this.cancel(target);
    const events = new Map<string, Event>();
    const release = (): void => {
      if (this.pending.get(target)?.events !== events) return;
      this.pending.delete(target);
      for (const type of this.types) {
        const event = events.get(type);
        if (event) dispatch(target, construct(event.constructor, [type, event]));
      }
    };
    const finish = this.realm.holds.enqueue(label, release, { ...options, onGivenUp: release });
    // Once time has given up, the gate is open, and only this hears the end.
    for (const type of this.lastTypes) target.addEventListener(type, finish, { once: true });
    this.pending.set(target, { events, finish, onEnd: options.onEnd });
  }

  /** The load was abandoned, so its events never come. */
  cancel(target: EventTarget): void {
    const pending = this.pending.get(target);
    this.pending.delete(target);
    pending?.finish();
  }

  private keep(target: EventTarget, event: Event): void {
    const pending = this.pending.get(target);
    if (!pending || !event.isTrusted || event.target !== target) return;
    event.stopImmediatePropagation();
    pending.events.set(event.type, event);
    if (!this.lastTypes.includes(event.type)) return;
    pending.onEnd?.();
    pending.finish();
  }
}
