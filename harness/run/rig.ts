import { Browser } from '../browser/browser.ts';
import type { BrowserChoice } from '../browser/find.ts';
import { claim, emptyClipboard, reuse } from '../browser/reuse.ts';
import type { Tab } from '../browser/tab.ts';
import type { Settings } from '../model/settings.ts';
import type { Stage } from '../model/stage.ts';
import { HarnessError } from '../support/errors.ts';
import type { AppStage } from './app/app-stage.ts';
import { Stages } from './stages.ts';

export type RigOptions = BrowserChoice;

const MOST_SPARES = 2;

/** The game's origin, if a server of ours gives it to this start alone. */
export function ownOrigin({ url, received }: Stage): string | undefined {
  return url === undefined || received ? undefined : new URL(url).origin;
}

/** What runs share and keep warm: one browser, started again if it dies, and the games' servers. */
export class Rig {
  /** A run has left something on the browser's clipboard. */
  isClipboardUsed = false;
  private readonly workers: Rig[] = [this];
  private readonly closing = new AbortController();
  private browser: Promise<Browser> | undefined;
  /** Pages that wait for a run. The newest is the likeliest to be warm. */
  private readonly spares: Promise<Tab | undefined>[] = [];

  constructor(
    readonly options: RigOptions = {},
    readonly stages = new Stages(),
  ) {}

  /** Workers share the servers. Each has its own browser, so that a crash or a stuck GPU takes one routine only. */
  forWorker(index: number): Rig {
    this.workers[index] ??= new Rig(this.options, this.stages);
    return this.workers[index];
  }

  /** Makes a browser and a blank page ready for the next run, without waiting. A failure shows in that run. */
  warm(): void {
    if (this.spares.length === 0) this.spares.push(this.newTab().catch(() => undefined));
  }

  /** The page in which to play a game. It is to be closed, or given to `takeBack`. */
  async openTab(settings: Settings, stage: Stage): Promise<Tab> {
    const { game } = settings;
    // A web build has an address, and is played like any other game.
    if (game.kind === 'app' && stage.url === undefined) return (stage as AppStage).openTab(settings);
    if (game.kind === 'attach') {
      const { attachByNonce } = await import('../browser/attach.ts');
      return attachByNonce(game.endpoint, game.nonce);
    }
    // A browser with a window has the user's own clipboard.
    if (this.isClipboardUsed && !this.options.headed) await emptyClipboard(await this.newTab());
    this.isClipboardUsed = false;
    const origin = ownOrigin(stage);
    for (;;) {
      const tab = await (this.spares.pop() ?? this.newTab());
      if (tab && !tab.lost.aborted && claim(tab, settings, origin)) return tab;
      void tab?.close();
    }
  }

  /** Keeps a page whose run has left nothing behind, for another. */
  takeBack(tab: Tab): void {
    this.spares.push(reuse(tab));
    if (this.spares.length > MOST_SPARES) void this.spares.shift()?.then((oldest) => oldest?.close());
  }

  async close(): Promise<void> {
    await Promise.all([...this.workers.map((rig) => rig.closeBrowser()), this.stages.close()]);
  }

  private async closeBrowser(): Promise<void> {
    this.closing.abort(new HarnessError('cancelled', 'The harness is closing.'));
    const browser = await this.browser?.catch(() => undefined);
    await browser?.close();
  }

  private async newTab(): Promise<Tab> {
    const browser = await this.liveBrowser();
    try {
      return await browser.newTab();
    } catch (error) {
      // It may have died since it was last used, unnoticed until now.
      if (browser.isAlive) throw error;
      return (await this.liveBrowser()).newTab();
    }
  }

  private liveBrowser(): Promise<Browser> {
    const earlier = this.browser;
    const next = async (): Promise<Browser> => {
      const browser = earlier && (await earlier.catch(() => undefined));
      if (browser?.isAlive) return browser;
      await browser?.close();
      this.closing.signal.throwIfAborted();
      return Browser.launch(this.options, this.closing.signal);
    };
    this.browser = next();
    return this.browser;
  }
}
