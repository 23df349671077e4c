import type { Rect } from '../model/geometry.ts';
import type { Settings, Viewport } from '../model/settings.ts';
import { GRACE_MS, orGiveUp } from '../support/abortable.ts';
import { HarnessError, loadFailed, messageOf } from '../support/errors.ts';
import { cached } from '../support/once.ts';
import { CDPSessionEvent, type Connection, ignore, type Protocol } from './cdp.ts';
import { Loan } from './loan.ts';
import type { Past } from './reuse.ts';
import { Debugger } from './stuck.ts';

/** Why a tab is of no more use. A crash is the game's doing, as far as anyone can tell. */
export class TabCrashed extends Error {}

function browserClosed(): Error {
  return new HarnessError('browser_failed', 'The browser or the page was closed during the run.');
}

/** What stays with a page from one run to the next. */
interface Lasting {
  release(tab: Tab): Promise<unknown>;
  whyClosed(): Error;
  mainFrameId: string;
  url: string;
  past: Past;
  /** The identifiers of the init scripts that every run has, by their source. */
  scripts: Map<string, Promise<string>>;
}

/** One page of a browser or an app, for one run. It needs nothing of them but a session with that page. */
export class Tab {
  readonly mainFrameId: string;
  /** Where it was when it was adopted. */
  readonly url: string;
  readonly past: Past;
  readonly debugger: Debugger;
  private readonly loss = new AbortController();
  private readonly initScripts = new Set<string>();

  private constructor(
    readonly cdp: Loan,
    private readonly lasting: Lasting,
  ) {
    this.mainFrameId = lasting.mainFrameId;
    this.url = lasting.url;
    this.past = lasting.past;
    this.debugger = new Debugger(cdp);
    cdp.on('Inspector.targetCrashed', () => this.loss.abort(new TabCrashed('The page crashed, or ran out of memory.')));
    cdp.on(CDPSessionEvent.Disconnected, () => this.loss.abort(lasting.whyClosed()));
  }

  /** `release` is called once, to close the page or to give it back. */
  static async adopt(
    connection: Connection,
    targetId: string,
    release: (tab: Tab) => Promise<unknown>,
    whyClosed = browserClosed,
  ): Promise<Tab> {
    const cdp = new Loan(await connection.createSession({ targetId } as Protocol.Target.TargetInfo));
    const [{ frameTree }] = await Promise.all([
      cdp.send('Page.getFrameTree'),
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Inspector.enable').catch(ignore),
      // With the overlay on, a mouse move is delivered at once, not on the next real frame.
      cdp.send('DOM.enable'),
      cdp.send('Overlay.enable').catch(ignore),
      cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }).catch(ignore),
    ]);
    const { id: mainFrameId, url, urlFragment = '' } = frameTree.frame;
    const page = { mainFrameId, url: url + urlFragment, past: { origins: [] }, scripts: new Map() };
    return new Tab(cdp, { release, whyClosed, ...page });
  }

  /** The same page for another run, without this one's listeners and scripts. This tab is of no more use. */
  passOn(): Tab {
    this.debugger.turnOff();
    for (const identifier of this.initScripts) void this.removeInitScript(identifier);
    return new Tab(this.cdp.passOn(), this.lasting);
  }

  /** Aborts, with the reason, when the page crashes or is closed. */
  get lost(): AbortSignal {
    return this.loss.signal;
  }

  async browserVersion(): Promise<string> {
    return (await this.cdp.send('Browser.getVersion')).product;
  }

  async emulate({ viewport, timezone, locale }: Pick<Settings, 'viewport' | 'timezone' | 'locale'>): Promise<void> {
    const { cdp } = this;
    const own = await cdp.send('Browser.getVersion');
    await Promise.all([
      this.resize(viewport),
      viewport.touch && cdp.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 10 }),
      cdp.send('Emulation.setTimezoneOverride', { timezoneId: timezone }),
      cdp.send('Emulation.setLocaleOverride', { locale }),
      cdp.send('Emulation.setUserAgentOverride', {
        userAgent: viewport.userAgent ?? own.userAgent,
        acceptLanguage: locale,
      }),
    ]);
  }

  async resize({ width, height, scale, mobile }: Viewport): Promise<void> {
    const wide = width > height;
    await this.cdp.send('Emulation.setDeviceMetricsOverride', {
      width,
      height,
      screenWidth: width,
      screenHeight: height,
      deviceScaleFactor: scale,
      mobile,
      screenOrientation: { type: wide ? 'landscapePrimary' : 'portraitPrimary', angle: mobile && wide ? 90 : 0 },
    });
  }

  /** Runs `source` in every new document and iframe, before their own scripts. Gives the function that stops that. */
  async addInitScript(source: string): Promise<() => Promise<unknown>> {
    const identifier = await this.sendInitScript(source);
    this.initScripts.add(identifier);
    return () => this.removeInitScript(identifier);
  }

  /** As `addInitScript`, for later runs too, and ahead of their own scripts. */
  async keepInitScript(source: string): Promise<void> {
    await cached(this.lasting.scripts, source, () => this.sendInitScript(source));
  }

  /** Loads `url`, or with none the same page again. Resolves once the new document exists. */
  async load(url?: string): Promise<void> {
    const { cdp } = this;
    let onNavigated: (event: Protocol.Page.FrameNavigatedEvent) => void = ignore;
    const committed = new Promise<Protocol.Page.Frame>((resolve) => {
      onNavigated = ({ frame }) => (frame.parentId ? undefined : resolve(frame));
      cdp.on('Page.frameNavigated', onNavigated);
    });
    try {
      const failure =
        url === undefined
          ? await cdp.send('Page.reload', { ignoreCache: true })
          : await cdp.send('Page.navigate', { url });
      const reason = (failure as { errorText?: string } | undefined)?.errorText;
      if (reason) throw new Error(reason);
      if ((await committed).unreachableUrl) throw new Error('it cannot be reached');
    } catch (error) {
      this.lost.throwIfAborted();
      const message = `${url ?? this.url} did not load: ${messageOf(error)}.`;
      throw loadFailed(message);
    } finally {
      cdp.off('Page.frameNavigated', onNavigated);
    }
  }

  /** A PNG of the viewport, or of `clip`, which is in CSS pixels of the whole page. */
  async screenshot(clip?: Rect, scale = 1): Promise<Buffer> {
    const { data } = await this.cdp.send('Page.captureScreenshot', {
      optimizeForSpeed: true,
      clip: clip && { ...clip, scale },
    });
    return Buffer.from(data, 'base64');
  }

  /** Leaves someone else's page as it would be without us: on real time, which takes a load without the probe. */
  async giveBack(): Promise<void> {
    const { cdp } = this;
    const restore = async (): Promise<void> => {
      const scripts = [...this.initScripts, ...(await Promise.all(this.lasting.scripts.values()))];
      await Promise.all([
        ...scripts.map((identifier) => this.removeInitScript(identifier)),
        cdp.send('Fetch.disable'),
        cdp.send('Animation.setPlaybackRate', { playbackRate: 1 }),
        cdp.send('Emulation.clearDeviceMetricsOverride'),
        cdp.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false }),
      ]);
      await this.load();
    };
    await orGiveUp(restore());
  }

  async close(): Promise<void> {
    await orGiveUp(this.lasting.release(this), 3 * GRACE_MS);
  }

  private async sendInitScript(source: string): Promise<string> {
    return (await this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source })).identifier;
  }

  private removeInitScript(identifier: string): Promise<unknown> {
    this.initScripts.delete(identifier);
    return this.cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(ignore);
  }
}
