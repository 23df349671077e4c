import type { CDPSession } from '../../browser/cdp.ts';
import { intercept } from '../../browser/interception.ts';
import { ScriptOrder } from '../../browser/script-order.ts';
import { Traffic } from '../../browser/traffic.ts';
import type { Mail, ProbeConfig, Questions } from '../../model/probe.ts';
import type { Stage } from '../../model/stage.ts';
import { orGiveUp } from '../../support/abortable.ts';
import type { Inbox } from './inbox.ts';

/** Node's half of holding time for a page's loads: it sees those that the page cannot, and why they failed. */
export class PageLoads {
  private readonly traffic: Traffic;
  private readonly scripts: ScriptOrder;
  private parted = Promise.resolve();
  private endParting = (): void => {};

  constructor(
    private readonly config: ProbeConfig,
    private readonly inbox: Inbox,
    private readonly stage: Stage,
    private readonly page: { mainFrameId: string; atRest(): Promise<unknown> },
  ) {
    this.scripts = new ScriptOrder(page.atRest);
    this.traffic = new Traffic({
      origin: inbox.origin,
      offline: config.offline,
      scripts: this.scripts,
      received: stage.received,
      failed: (load) => inbox.failed(load),
      foreign: (origin) => inbox.leak('other-origin', `loads from ${origin}`),
    });
  }

  async watchPage(cdp: CDPSession): Promise<void> {
    const turnOf = this.config.clock === 'virtual' ? (id: string) => this.scripts.turnOf(id) : undefined;
    await Promise.all([this.traffic.watch(cdp), this.intercept(cdp, turnOf)]);
  }

  /** A worker's script is asked for by the page, and arrives in the worker. The probe waits for that by itself. */
  watchWorker(cdp: CDPSession, scriptRequestId: string): Promise<void> {
    this.traffic.stopAwaiting(scriptRequestId);
    return this.traffic.watch(cdp);
  }

  intercept(cdp: CDPSession, turnOf?: (requestId: string) => Promise<void>): Promise<void> {
    const { inbox } = this;
    return intercept(cdp, {
      origin: inbox.origin,
      offline: this.config.offline,
      gameTime: (frameId) => this.gameTime(frameId),
      blocked: (url) => inbox.blocked(url),
      turnOf,
      detour: this.stage.detour,
    });
  }

  hearParting(parting: Mail['parting']): void {
    this.endParting();
    if (parting === 'done') return;
    this.parted = new Promise((resolve) => {
      this.endParting = resolve;
    });
  }

  /** Resolves when the game's own loads have ended, or time has waited long enough for them. */
  async quiet(): Promise<Omit<ReturnType<Questions['sync']>, 'errors'>> {
    const { traffic, config } = this;
    const waited = config.clock === 'virtual' && (await orGiveUp(traffic.quiet(), config.patienceMs.finite));
    if (waited === undefined) {
      for (const url of traffic.awaitedUrls)
        this.inbox.leak('unfinished', `${url} did not end, so time went on without it`);
      traffic.stopAwaiting();
    }
    return { waited: waited ?? true, foreignLoads: traffic.hasForeignLoads };
  }

  /** A page that is leaving has told its time, and is left to finish. One that loads an iframe has to be asked. */
  private async gameTime(frameId: string): Promise<number> {
    await orGiveUp(frameId === this.page.mainFrameId ? this.parted : this.page.atRest());
    return this.inbox.gameTime;
  }
}
