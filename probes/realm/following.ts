import type { Note } from '../../harness/model/probe.ts';
import { frameLength } from '../clock/clock.ts';
import { realNow, realSleep } from '../natives.ts';
import { keepIfLast } from './last-errors.ts';
import type { Down, Up } from './line.ts';
import type { Realm, Uplink } from './realm.ts';

/** The part of an iframe or a worker that takes its frames from the realm that made it. */
export class Following implements Uplink {
  private realm: Realm | undefined;
  private readonly syncs = new Map<number, (waited: boolean) => void>();
  private lastSync = 0;
  private loadsSeen = 0;
  /** Commands are carried out one after the other. */
  private busy: Promise<void> = Promise.resolve();

  constructor(private readonly send: (message: Up) => void) {}

  serve(realm: Realm): void {
    this.realm = realm;
  }

  post(note: Note): void {
    if (note.type === 'error') keepIfLast(note);
    this.send({ kind: 'note', note });
  }

  sync(): Promise<boolean> {
    return new Promise((resolve) => {
      this.syncs.set(++this.lastSync, resolve);
      this.send({ kind: 'sync', id: this.lastSync });
    });
  }

  /** The leader is waiting for us meanwhile, and says so itself. */
  stillAlive(): void {}

  receive(message: Down): void {
    const realm = this.realm as Realm;
    if (message.kind === 'time') realm.clock.moveTo(message.time);
    else if (message.kind === 'free') void this.runFree(realm);
    else if (message.kind === 'synced') {
      this.syncs.get(message.id)?.(message.waited);
      this.syncs.delete(message.id);
    } else this.busy = this.carryOut(realm, message, this.busy);
  }

  private async carryOut(
    realm: Realm,
    command: Extract<Down, { kind: 'step' | 'settle' | 'order' }>,
    turn: Promise<void>,
  ): Promise<void> {
    await turn;
    // Still here, so a navigation that began has come to nothing.
    realm.halted = false;
    if (command.kind === 'order') await realm.obey(command.order);
    else {
      await realm.settle();
      if (command.kind === 'step') await realm.step(command.time);
    }
    const { holds, clock } = realm;
    const hasWork =
      !realm.animationFrames.isEmpty || !realm.idleCallbacks.isEmpty || !holds.isEmpty || realm.hasFollowers;
    const loaded = holds.begun > this.loadsSeen;
    this.loadsSeen = holds.begun;
    // An iframe may be given work at any time, by input or by its parent's code. A worker needs a message for that.
    const isIframe = typeof window !== 'undefined';
    const standing = { nextDue: hasWork || isIframe ? 0 : clock.nextDue, isLive: realm.isLive, loaded };
    this.send({ kind: 'done', id: command.id, drawn: realm.drawing.report(), ...standing });
  }

  private async runFree(realm: Realm): Promise<void> {
    const offset = realm.clock.time - realNow();
    const realTime = (): number => realNow() + offset;
    realm.clock.realTime = realTime;
    for (;;) {
      await realm.step(realTime());
      await realSleep(frameLength(realm.config.fps));
    }
  }
}
