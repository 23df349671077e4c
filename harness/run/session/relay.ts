import { type BootReply, type BootRequest, type Handover, type Mail, MOST_EARLY_NOTES } from '../../model/probe.ts';

/** Answers with nothing if its document left before it was ready. */
type Boot = (past: Pick<BootRequest, 'handover' | 'missed'>) => Promise<BootReply | undefined>;

/** Carries a run from one document to the next, past those that send the game on before they have been given it. */
export class Relay {
  private handover: Handover | undefined;
  /** The newest handover that had the run in it. */
  private carried: Handover | undefined;
  /** What has happened since there last was a booted document. Nothing is collected while there is one. */
  private missed: Mail['notes'] | undefined = [];

  /** A document has left, and the next has not been booted. */
  get isUnderWay(): boolean {
    return this.handover !== undefined;
  }

  hear({ notes, handover }: Mail): void {
    for (const note of notes) {
      const isHappening = note.type === 'log' || note.type === 'event';
      if (isHappening && this.missed && this.missed.length < MOST_EARLY_NOTES) this.missed.push(note);
    }
    if (!handover) return;
    this.missed ??= [];
    if (handover.run !== null) this.carried = handover;
    this.handover = { ...(this.carried ?? handover), time: handover.time };
  }

  async passTo(boot: Boot): Promise<BootReply | undefined> {
    const { handover, missed } = this;
    this.handover = undefined;
    const reply = await boot({ handover, missed });
    if (!reply) this.handover ??= handover;
    else if (!this.isUnderWay) this.missed = undefined;
    return reply;
  }
}
