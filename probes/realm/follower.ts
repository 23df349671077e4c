import type { Order } from '../../harness/model/probe.ts';
import type { Down, Standing, Up } from './line.ts';
import type { Realm } from './realm.ts';

type Command = { kind: 'step' | 'settle'; time: number } | { kind: 'order'; order: Order };

/** An iframe or a worker, as the realm that leads it sees it. Time holds until it has done what it was asked. */
export class Follower {
  standing: Standing = { nextDue: 0, isLive: false, loaded: false };
  /** It runs on real time, and is asked nothing more. */
  isFree = false;
  /** Its probe has run. */
  hasSpoken = false;
  private readonly asked = new Map<number, () => void>();
  private lastId = 0;

  constructor(
    private readonly realm: Realm,
    private readonly label: string,
    readonly send: (message: Down) => void,
    private readonly patienceMs?: number,
  ) {}

  get isBusy(): boolean {
    return this.asked.size > 0 && !this.isFree;
  }

  ask(command: Command): Promise<void> {
    if (this.isFree) return Promise.resolve();
    const id = ++this.lastId;
    const { label, patienceMs } = this;
    return new Promise((resolve) => {
      const onGivenUp = (): void => {
        this.free();
        resolve();
      };
      const finish = this.realm.holds.block(label, { isRoutine: true, patienceMs, onGivenUp });
      this.asked.set(id, () => {
        finish();
        resolve();
      });
      this.send({ ...command, id });
    });
  }

  free(): void {
    if (!this.isFree) this.send({ kind: 'free' });
    this.isFree = true;
  }

  /** It will answer nothing that it was asked. */
  release(): void {
    for (const done of this.asked.values()) done();
    this.asked.clear();
  }

  receive(message: Up): void {
    const { realm } = this;
    this.hasSpoken = true;
    if (message.kind === 'note') {
      realm.uplink.post(message.note);
      if (message.note.type === 'error') realm.askNode();
    } else if (message.kind === 'sync') {
      void realm.uplink.sync().then((waited) => this.send({ kind: 'synced', id: message.id, waited }));
    } else if (message.kind === 'done') {
      this.standing = message;
      realm.drawing.include(this, message.drawn);
      if (message.loaded) realm.holds.begun++;
      this.asked.get(message.id)?.();
      this.asked.delete(message.id);
    }
  }
}

/** Steps followers after their leader, one by one in the order of their making. */
export function lead(realm: Realm, followers: Set<Follower>): void {
  async function stepAll(): Promise<void> {
    for (const follower of [...followers]) {
      if (follower.standing.nextDue > realm.frameTime || !followers.has(follower)) continue;
      void follower.ask({ kind: 'step', time: realm.frameTime });
      await realm.settle();
    }
  }

  realm.participants.push({
    leads: () => followers.size > 0,
    afterFrame: () => (followers.size > 0 ? stepAll() : undefined),
    isLive: () => followers.size > 0 && [...followers].some(({ isFree, standing }) => isFree || standing.isLive),
    async obey(order) {
      for (const follower of [...followers]) {
        const done = follower.ask({ kind: 'order', order });
        // Waiting on the holds is what lets their patience run out.
        while (follower.isBusy) await Promise.race([done, realm.holds.wait()]);
      }
    },
  });
}
