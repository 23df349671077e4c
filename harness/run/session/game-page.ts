import { randomUUID } from 'node:crypto';
import { ProbeLink, type Reply } from '../../browser/probe-link.ts';
import { type Tab, TabCrashed } from '../../browser/tab.ts';
import { originOf } from '../../browser/traffic.ts';
import type { Rect, Size } from '../../model/geometry.ts';
import { LIMITS } from '../../model/limits.ts';
import type { BootReply, BootRequest, CallProbe, Mail, ProbeConfig, Questions } from '../../model/probe.ts';
import type { Settings, Viewport } from '../../model/settings.ts';
import type { Stage } from '../../model/stage.ts';
import { abortable, orGiveUp } from '../../support/abortable.ts';
import { HarnessError } from '../../support/errors.ts';
import { glimpse } from './glimpse.ts';
import { Hung } from './hang.ts';
import { Inbox } from './inbox.ts';
import type { Journal } from './journal.ts';
import { PageLoads } from './page-loads.ts';
import { Relay } from './relay.ts';
import { Watchdog } from './watchdog.ts';

/** The least wall time without progress that a start or a screenshot is allowed: both may have a lot to draw. */
const SLOW_MS = 60_000;
/** How long time holds for a request to someone else's server before taking it for a long poll. */
const LONG_POLL_MS = 3000;
const MOST_REDIRECTS = 20;
/** Game time may fall behind the wall, and Chromium can crash on input that is older than the page that gets it. */
const INPUT_LEAD_MS = 7 * 24 * 3600_000;

export interface PageParts {
  tab: Tab;
  stage: Stage;
  settings: Settings;
  journal: Journal;
  watched: boolean;
  /** Called when a document that the game went to has booted, or failed to. */
  rebooted(reply: BootReply): void;
}

/** A game in a tab, with the probe in it. It carries calls across navigations, and gives up on a game that hangs. */
export class GamePage {
  readonly tab: Tab;
  viewport: Viewport;
  bootFrames = 0;
  /** False once it has something that would outlast the game's document. */
  isReusable: boolean;
  /** Ends the waiting for the page, for as long as it is set. */
  signal: AbortSignal | undefined;
  onProgress: ((frame: number) => void) | undefined;
  private readonly config: ProbeConfig;
  private readonly inbox: Inbox;
  private readonly loads: PageLoads;
  readonly link: ProbeLink;
  private readonly dead = new AbortController();
  private readonly watchdog = new Watchdog((ms) => this.dead.abort(new Hung(ms)));
  private bootRequest: BootRequest | undefined;
  private readonly relay = new Relay();
  private readonly startedAt = Date.now();

  constructor(private readonly parts: PageParts) {
    const { tab, stage, settings, journal, watched } = parts;
    const { seed, fps, epoch, clock, draw, offline, hangMs } = settings;
    this.tab = tab;
    this.viewport = settings.viewport;
    this.isReusable = clock === 'virtual' && !watched;
    // Our own server has only files, and they end.
    const finite = Math.max(hangMs, SLOW_MS / 2);
    const patienceMs = { finite, worker: hangMs, request: stage.received ? LONG_POLL_MS : finite };
    this.config = { nonce: randomUUID(), seed, fps, epoch, clock, draw, offline, patienceMs, watched };

    const inbox = new Inbox(journal, originOf(stage.url ?? tab.url), stage);
    const loads = new PageLoads(this.config, inbox, stage, {
      mainFrameId: tab.mainFrameId,
      atRest: () => this.link.call('afterLoad', []).catch(() => {}),
    });
    this.inbox = inbox;
    this.loads = loads;
    this.link = new ProbeLink(tab, this.config, {
      mail: (mail) => this.receive(mail),
      thrown: inbox.thrown,
      dialog: (type, message) => inbox.dialog(type, message),
      popup: (url) => inbox.popup(url),
      worker: (cdp, targetId) => loads.watchWorker(cdp, targetId),
      serviceWorker: (cdp) => {
        this.isReusable = false;
        return loads.intercept(cdp);
      },
    });
    tab.cdp.on('Page.frameNavigated', ({ frame: { url } }) => {
      if (url.startsWith('http') && originOf(url) !== inbox.origin) this.isReusable = false;
    });
    tab.lost.addEventListener('abort', () => this.dead.abort(tab.lost.reason));
  }

  get frame(): number {
    return this.inbox.frame;
  }

  /** What input is stamped with, in epoch milliseconds. The gaps are those of game time, for double taps' sake. */
  get inputTime(): number {
    const { clock, fps } = this.config;
    if (clock === 'real') return Date.now();
    // It is also far from the input of the page's earlier runs.
    const lead = INPUT_LEAD_MS * (this.tab.past.origins.length + 1);
    return this.startedAt + lead + ((this.frame + this.bootFrames) * 1000) / fps;
  }

  get isPointerLocked(): boolean {
    return this.inbox.isPointerLocked;
  }

  /** It hung, crashed or was closed, and takes no more calls. */
  get isDead(): boolean {
    return this.dead.signal.aborted;
  }

  /** It crashed before any of the game was in it. */
  get hasCrashedEmpty(): boolean {
    return this.tab.lost.reason instanceof TabCrashed && !this.bootRequest;
  }

  /** Loads the game with the probe in it, and steps it to frame 0. `scripts` run after the probe in each document. */
  async start(request: BootRequest, scripts: string[]): Promise<BootReply> {
    const { tab, stage, settings } = this.parts;
    const prepare = Promise.all([
      this.link.install(),
      this.loads.watchPage(tab.cdp),
      tab.emulate(settings),
      ...scripts.map((script) => tab.addInitScript(script)),
    ]);
    const hasStorage = Object.keys(settings.storage).length > 0;
    const [, stopStoring] = await this.slow(
      Promise.all([prepare, hasStorage ? tab.addInitScript(storageScript(settings)) : undefined]),
    );
    await this.slow(tab.load(stage.url));
    void stopStoring?.();
    this.bootRequest = request;
    return this.boot();
  }

  /** Before `start`: a person will play, and what they do is to be noted. */
  recordInput(): void {
    this.config.recorded = true;
    this.isReusable = false;
  }

  /** What later documents are booted with. */
  setBootRequest(changes: Partial<BootRequest>): void {
    this.bootRequest = { ...(this.bootRequest as BootRequest), ...changes };
  }

  readonly call: CallProbe = async (method, ...args) => {
    for (let redirects = 0; redirects < MOST_REDIRECTS; redirects++) {
      await this.followNavigation();
      const reply = await this.wait(this.link.call(method, args), this.parts.settings.hangMs);
      if ('frame' in reply) return this.valueOf(reply) as never;
      if ('tooLarge' in reply) {
        throw new HarnessError(
          'limit',
          `The game's snapshot is over the limit of ${LIMITS.snapshotBytes / 2 ** 20} MB. Let \`state\` pick a part of it.`,
        );
      }
      this.parts.rebooted(await this.boot());
    }
    throw endlessNavigation();
  };

  /** Sends input. It must not go to a document that is leaving, or to one that has not booted. */
  async send(input: () => Promise<void>): Promise<void> {
    await this.followNavigation();
    await this.wait(input(), this.parts.settings.hangMs);
  }

  async reload(): Promise<void> {
    await this.followNavigation();
    await this.slow(this.tab.load());
    this.parts.rebooted(await this.boot());
  }

  async resize(size: Size): Promise<void> {
    this.viewport = { ...this.viewport, ...size };
    await this.send(() => this.tab.resize(this.viewport));
    await this.call('order', { kind: 'render' });
  }

  /** A PNG of this frame. `clip` is in CSS pixels of the viewport; `shrink` scales the picture. */
  async capture(clip?: Rect, shrink = 1): Promise<Buffer> {
    const { width, height } = clip ?? this.viewport;
    const area = clip ?? (shrink < 1 ? { x: 0, y: 0, width, height } : undefined);
    if (width * height * this.viewport.scale ** 2 > LIMITS.picturePixels) {
      throw new HarnessError(
        'limit',
        `A picture of ${width}x${height} is over the limit of ${LIMITS.picturePixels / 1e6} megapixels.`,
      );
    }
    const shoot = async (): Promise<Buffer> => {
      const scroll = await this.call('show');
      const png = await this.tab.screenshot(area && { ...area, x: area.x + scroll.x, y: area.y + scroll.y }, shrink);
      await this.call('shown');
      return png;
    };
    return this.slow(shoot());
  }

  /** Stops a frame loop that nobody waits for any more. */
  async interrupt(): Promise<void> {
    if (!this.isDead) await orGiveUp(this.link.call('interrupt', []));
  }

  private async followNavigation(): Promise<void> {
    if (this.relay.isUnderWay) this.parts.rebooted(await this.boot());
  }

  private async boot(): Promise<BootReply> {
    for (let redirects = 0; redirects < MOST_REDIRECTS; redirects++) {
      await this.slow(Promise.resolve(this.link.navigation));
      const booted = await this.relay.passTo((past) => this.bootDocument(past));
      if (booted) return booted;
    }
    throw endlessNavigation();
  }

  private async bootDocument(past: Partial<BootRequest>): Promise<BootReply | undefined> {
    const nonce = await this.slow(this.link.call('nonce', []));
    if ('value' in nonce && nonce.value !== this.config.nonce)
      throw new HarnessError('foreign_target', "The page answered with another launch's nonce, so it was not driven.");
    const reply = await this.slow(this.link.call('boot', [{ ...this.bootRequest, ...past }]));
    const booted = 'value' in reply ? (this.valueOf(reply) as BootReply) : undefined;
    this.bootFrames += booted?.frames ?? 0;
    return booted?.stop === 'leaving' ? undefined : booted;
  }

  private valueOf(reply: Extract<Reply, { frame: number }>): unknown {
    this.inbox.reached(reply.frame);
    return reply.value;
  }

  private slow<T>(work: Promise<T>): Promise<T> {
    return this.wait(work, Math.max(this.parts.settings.hangMs, SLOW_MS));
  }

  private async wait<T>(work: Promise<T>, hangMs: number): Promise<T> {
    try {
      return await this.watchdog.during(hangMs, abortable(abortable(work, this.dead.signal), this.signal));
    } catch (error) {
      // A call that a closing browser rejects says less than the reason for that.
      this.dead.signal.throwIfAborted();
      throw error;
    }
  }

  private receive(mail: Mail): void {
    this.inbox.read(mail);
    this.relay.hear(mail);
    if (mail.parting) this.loads.hearParting(mail.parting);
    if (mail.alive) {
      this.watchdog.feed();
      this.onProgress?.(mail.frame);
    }
    const { question } = mail;
    if (!question) return;
    const answer = question.name === 'sync' ? this.sync() : glimpse(this.tab, question.clip);
    const feeding = setInterval(() => this.watchdog.feed(), 100).unref();
    answer
      .then((value) => this.link.answer(question.id, value))
      .catch((error) => this.dead.abort(error))
      .finally(() => clearInterval(feeding));
  }

  private async sync(): Promise<ReturnType<Questions['sync']>> {
    const loads = await this.loads.quiet();
    return { ...loads, errors: this.parts.journal.errorCount };
  }
}

function endlessNavigation(): HarnessError {
  return new HarnessError(
    'load_failed',
    `The game went to another page ${MOST_REDIRECTS} times in a row without starting.`,
  );
}

function storageScript({ storage }: Settings): string {
  return `if (window === top) for (const [key, value] of ${JSON.stringify(Object.entries(storage))}) localStorage.setItem(key, value);`;
}
