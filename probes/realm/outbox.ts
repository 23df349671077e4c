import type { Rect } from '../../harness/model/geometry.ts';
import { type Mail, type Note, PROBE_BINDING, type Questions } from '../../harness/model/probe.ts';
import { realDateNow, realNow } from '../natives.ts';
import { toJson } from '../run/plain.ts';
import { keepIfLast } from './last-errors.ts';
import type { Realm, Uplink } from './realm.ts';

const MAX_NOTES = 1000;
const HEARTBEAT_MS = 100;

type Answer<Name extends keyof Questions> = ReturnType<Questions[Name]>;

/** The page's line to Node. Notes travel in batches, so that a frame costs no message. */
export class Outbox implements Uplink {
  frame = 0;
  /** What Node last said. */
  status: Answer<'sync'> = { errors: 0, waited: false, foreignLoads: false };
  onNote: (note: Note & { frame: number; time: number }) => void = () => {};
  private realm: Realm | undefined;
  private notes: Mail['notes'] = [];
  private droppedLogs = 0;
  private lastSentAt = realNow();
  private lastQuestion = 0;
  private readonly waiting = new Map<number, (answer: never) => void>();
  private readonly binding: (json: string) => void = Reflect.get(globalThis, PROBE_BINDING);

  serve(realm: Realm): void {
    this.realm = realm;
  }

  post(note: Note): void {
    const stamped = { ...note, frame: this.frame, time: realDateNow() };
    this.notes.push(stamped);
    this.onNote(stamped);
    if (note.type === 'error') keepIfLast(note);
    if (this.notes.length >= 2 * MAX_NOTES) this.makeRoom();
    // Node must know of a lock before it sends the next mouse move.
    if (note.type === 'pointer-lock') this.send();
    // A page that is leaving may have no later chance.
    else if (this.realm?.halted) this.send();
  }

  async sync(): Promise<boolean> {
    this.status = await this.ask('sync');
    return this.status.waited;
  }

  ask<Name extends keyof Questions>(name: Name, clip?: Rect): Promise<Answer<Name>> {
    return new Promise((resolve) => {
      const id = ++this.lastQuestion;
      this.waiting.set(id, resolve);
      this.send({ question: { id, name, clip } });
    });
  }

  answer(id: number, answer: unknown): void {
    this.waiting.get(id)?.(answer as never);
    this.waiting.delete(id);
  }

  stillAlive(): void {
    if (realNow() - this.lastSentAt > HEARTBEAT_MS) this.send({ alive: true });
  }

  /** What has not been sent yet was caused by this frame's input, which came before the frame was counted. */
  restamp(): void {
    for (const note of this.notes) note.frame = this.frame;
  }

  flush(): void {
    if (this.notes.length > 0) this.send();
  }

  send(extra: Partial<Mail> = {}): void {
    const { frame, notes, droppedLogs } = this;
    this.notes = [];
    this.droppedLogs = 0;
    if (extra.alive) this.lastSentAt = realNow();
    this.binding(toJson({ frame, gameTime: this.realm?.clock.time ?? 0, notes, droppedLogs, ...extra } satisfies Mail));
  }

  /** In a flood the older log lines go. Nothing else may be lost, so a flood of that is sent on. */
  private makeRoom(): void {
    const kept = this.notes.filter((note, index) => note.type !== 'log' || index >= MAX_NOTES);
    this.droppedLogs += this.notes.length - kept.length;
    this.notes = kept;
    if (kept.length > 1.5 * MAX_NOTES) this.send();
  }
}
