import { frameLength } from '../clock/clock.ts';
import { realFrame, realNow, realSleep } from '../natives.ts';
import type { Outbox } from '../realm/outbox.ts';
import type { Realm } from '../realm/realm.ts';

/** Lets frames pass, one at a time: as fast as they can, or at the real world's pace where that matters. */
export class Pacer {
  private readonly length: number;
  /** The wall time at which the last frame was due. */
  private dueAt = 0;
  private shownSinceInput = false;
  /** The count stands still during a start, whose frames take no input. */
  private resumedAt = 0;

  constructor(
    private readonly realm: Realm,
    private readonly outbox: Outbox,
  ) {
    this.length = frameLength(realm.config.fps);
  }

  get waitsOnRealWorld(): boolean {
    return this.realm.isLive || this.outbox.status.foreignLoads;
  }

  /** Call ahead of the first frame after Node has had its turn. */
  resume(): void {
    this.dueAt = Math.max(this.dueAt, realNow() - this.length);
    this.shownSinceInput = false;
    this.resumedAt = this.outbox.frame;
  }

  async next(): Promise<void> {
    const { realm } = this;
    if (realm.config.clock === 'real') await this.followBrowser();
    else {
      if (realm.config.watched || this.waitsOnRealWorld) await this.keepRealPace();
      // From the clock, not the last frame: a busy wait makes its frame a long one, as it does for a player.
      await realm.step(Math.max(realm.frameTime, realm.clock.time) + this.length);
    }
    this.outbox.stillAlive();
  }

  private async keepRealPace(): Promise<void> {
    this.dueAt = Math.max(this.dueAt + this.length, realNow());
    const sleep = (): Promise<void> => realSleep(Math.ceil(this.dueAt - realNow()));
    const { door } = this.realm;
    const { frame } = this.outbox;
    await (door && frame > this.resumedAt ? door.openDuring(sleep, frame - 1) : sleep());
    // Only Node sees another origin's load end.
    if (this.outbox.status.foreignLoads) this.realm.askNode();
  }

  /** Frames are counted on wall time, but a slow game still gets one of its own between any two inputs. */
  private async followBrowser(): Promise<void> {
    this.dueAt += this.length;
    while (!this.realm.halted && (!this.shownSinceInput || realNow() < this.dueAt - this.length / 2)) {
      await realFrame();
      this.shownSinceInput = true;
    }
    if (this.outbox.status.foreignLoads) this.realm.askNode();
    await this.realm.settle();
  }
}
