import type { LinkListener } from '../../browser/probe-link.ts';
import { parseStack } from '../../browser/stack.ts';
import type { FailedLoad } from '../../browser/traffic.ts';
import type { Stamped } from '../../model/journal.ts';
import type { Mail, Note } from '../../model/probe.ts';
import type { Stage } from '../../model/stage.ts';
import type { Journal } from './journal.ts';

const MOST_FAILED_URLS = 10_000;
const MOST_LAST_ERRORS = 100;
const USES: Record<string, string> = { font: 'as a font', background: 'as a picture', audio: 'as a sound' };

/** Writes what the browser and the probe report into the journal. */
export class Inbox implements Pick<LinkListener, 'thrown' | 'dialog' | 'popup'> {
  /** The newest frame that the probe has spoken from. */
  frame = 0;
  gameTime = 0;
  isPointerLocked = false;
  /** The errors that the browser has reported since the page last began to leave. Its successor may tell of them again. */
  private toldWhileLeaving: string[] = [];
  private hasFailedScript = false;
  private readonly failedUrls = new Set<string>();
  private readonly failedTrials = new Set<string>();

  constructor(
    private readonly journal: Journal,
    readonly origin: string,
    private readonly stage: Pick<Stage, 'describeFailedLoad'>,
  ) {}

  reached(frame: number): void {
    this.frame = frame;
    this.journal.reached(frame);
  }

  read(mail: Mail): void {
    const { journal } = this;
    this.reached(mail.frame);
    this.gameTime = mail.gameTime;
    if (mail.handover) this.isPointerLocked = false;
    if (mail.parting === 'begun') this.toldWhileLeaving = [];
    journal.logs.skip(mail.droppedLogs);
    for (const note of mail.notes) {
      const { frame, time } = note;
      if (note.type === 'trace') journal.onTrace?.(frame, note.changes);
      if (note.type === 'act') journal.onAct?.(note.act);
      if (note.type === 'log') journal.logs.add({ frame, time, level: note.level, text: note.text });
      if (note.type === 'event') journal.events.add({ ...note.event, frame, time });
      if (note.type === 'leak') journal.leak({ kind: note.kind, detail: note.detail, frame });
      if (note.type === 'unusable') this.unusable(note.url, note.as, frame);
      if (note.type === 'warning') journal.warn(note.text);
      if (note.type === 'pointer-lock') this.isPointerLocked = note.locked;
      if (note.type === 'copied') journal.onCopied?.();
      if (note.type === 'error') this.noted(note);
    }
  }

  thrown: LinkListener['thrown'] = (error) => {
    if (this.toldWhileLeaving.length < MOST_LAST_ERRORS) this.toldWhileLeaving.push(error.message);
    this.journal.error(error);
  };

  dialog(type: string, message: string): void {
    const stamp = { frame: this.frame, time: Date.now() };
    this.journal.events.add({ ...stamp, kind: 'dialog', name: type, args: message });
    this.journal.logs.add({ ...stamp, level: 'info', text: `${type} (accepted): ${message}` });
  }

  popup(url: string): void {
    this.journal.warn(`The game opened a window, which was not followed: ${url}`);
  }

  blocked(url: string): void {
    this.journal.warn(`The game tried to go to ${url}, which offline blocks.`);
  }

  failed({ url, reason, isGames, isScript, isTrial }: FailedLoad): void {
    // The game's load and the probe's try of it are one failure, whichever ends first.
    if (isTrial ? this.failedUrls.has(url) : this.failedTrials.delete(url)) return;
    if (isTrial) this.failedTrials.add(url);
    if (this.failedUrls.size < MOST_FAILED_URLS) this.failedUrls.add(url);
    this.hasFailedScript ||= isScript === true;
    // Without the port, which changes from run to run.
    const name = url.startsWith(`${this.origin}/`) ? url.slice(this.origin.length) : url;
    const message = `Failed to load ${name}: ${reason}`;
    if (isGames)
      this.journal.error({ kind: 'load', message: this.stage.describeFailedLoad?.(url, reason) ?? message, url });
    else if (name !== '/favicon.ico') this.journal.warn(message);
  }

  private noted({ kind, message, url, stack = '', inherited, frame, time }: Note & Stamped & { type: 'error' }): void {
    const told = inherited ? this.toldWhileLeaving.indexOf(message) : -1;
    if (told >= 0) this.toldWhileLeaving.splice(told, 1);
    else this.journal.error({ kind, message, url, stack: parseStack(stack) }, { frame, time });
  }

  /** The page's word for a failure. It comes after the network's, which says more. */
  private unusable(url: string, tag: string, frame: number): void {
    const file = url.split('#')[0] as string;
    // A module fails along with any file that it imports.
    if (this.failedUrls.has(file) || (tag === 'script' && this.hasFailedScript)) return;
    const reason = `what arrived is of no use ${USES[tag] ?? `to a <${tag}>`}. Is it corrupt, or a server's page for a missing file?`;
    this.failed({ url: file, reason, isGames: true });
    this.journal.reached(frame);
  }

  leak(kind: string, detail: string): void {
    this.journal.leak({ kind, detail, frame: this.frame });
  }
}
