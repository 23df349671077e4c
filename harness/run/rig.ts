import { Browser } from '../browser/browser.ts';
import type { BrowserChoice } from '../browser/find.ts';
import type { Tab } from '../browser/tab.ts';
import type { Settings } from '../model/settings.ts';
import type { Stage } from '../model/stage.ts';
import { HarnessError } from '../support/errors.ts';
import type { AppStage } from './app/app-stage.ts';
import { Stages } from './stages.ts';

export type RigOptions = BrowserChoice;

/** What runs share and keep warm: one browser, started again if it dies, and the games' servers. */
export class Rig {
  private readonly workers: Rig[] = [this];
  private readonly closing = new AbortController();
  private browser: Promise<Browser> | undefined;
  private spare: Promise<Tab | undefined> | undefined;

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
    this.spare ??= this.newTab().catch(() => undefined);
  }

  /** The page in which to play a game. Closing the tab gives it back. */
  async openTab(settings: Settings, stage: Stage): Promise<Tab> {
    const { game } = settings;
    // A web build has an address, and is played like any other game.
    if (game.kind === 'app' && stage.url === undefined) return (stage as AppStage).openTab(settings);
    if (game.kind === 'attach') {
      const { attachByNonce } = await import('../browser/attach.ts');
      return attachByNonce(game.endpoint, game.nonce);
    }
    const waiting = this.spare;
    this.spare = undefined;
    const spare = await waiting;
    return spare && !spare.lost.aborted ? spare : this.newTab();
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
