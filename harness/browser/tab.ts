import { setTimeout as sleep } from 'node:timers/promises';
import type { Rect } from '../model/geometry.ts';
import type { Settings, Viewport } from '../model/settings.ts';
import type { StackFrame } from '../model/source.ts';
import { HarnessError, loadFailed, messageOf } from '../support/errors.ts';
import { type CDPSession, CDPSessionEvent, type Connection, ignore, type Protocol } from './cdp.ts';

/** How long a page that may be stuck is given to answer, when it is only being looked at or let go. */
const GRACE_MS = 3000;

/** Why a tab is of no more use. A crash is the game's doing, as far as anyone can tell. */
export class TabCrashed extends Error {}

function browserClosed(): Error {
  return new HarnessError('browser_failed', 'The browser or the page was closed during the run.');
}

export interface Stuck {
  frame?: number;
  stack: StackFrame[];
}

/** One page of a browser or an app. It needs nothing of them but a session with that page. */
export class Tab {
  private readonly loss = new AbortController();
  private readonly scriptUrls = new Map<string, string>();
  private readonly initScripts: string[] = [];
  mainFrameId = '';
  url = '';

  private constructor(
    readonly cdp: CDPSession,
    private readonly release: (tab: Tab) => Promise<unknown>,
    whyClosed: () => Error,
  ) {
    cdp.on('Inspector.targetCrashed', () => this.loss.abort(new TabCrashed('The page crashed, or ran out of memory.')));
    cdp.on(CDPSessionEvent.Disconnected, () => this.loss.abort(whyClosed()));
    cdp.on('Debugger.scriptParsed', ({ scriptId, url }) => {
      if (url) this.scriptUrls.set(scriptId, url);
    });
  }

  /** `release` is called once, to close the page or to give it back. */
  static async adopt(
    connection: Connection,
    targetId: string,
    release: (tab: Tab) => Promise<unknown>,
    whyClosed = browserClosed,
  ): Promise<Tab> {
    const tab = new Tab(await connection.createSession({ targetId } as Protocol.Target.TargetInfo), release, whyClosed);
    const { cdp } = tab;
    const [{ frameTree }] = await Promise.all([
      cdp.send('Page.getFrameTree'),
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Inspector.enable').catch(ignore),
      // It has to be on before a loop gets stuck, to say where. With breakpoints off, `debugger;` does nothing.
      // In older engines the second call would overtake the first.
      cdp
        .send('Debugger.enable', { maxScriptsCacheSize: 0 })
        .then(() => cdp.send('Debugger.setBreakpointsActive', { active: false })),
      // With the overlay on, a mouse move is delivered at once, not on the next real frame.
      cdp.send('DOM.enable'),
      cdp.send('Overlay.enable').catch(ignore),
      cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }).catch(ignore),
    ]);
    tab.mainFrameId = frameTree.frame.id;
    tab.url = frameTree.frame.url + (frameTree.frame.urlFragment ?? '');
    return tab;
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
    const { identifier } = await this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source });
    this.initScripts.push(identifier);
    return () => this.cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(ignore);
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

  /** Where the page's script is stuck, if it is. `frameExpression` is evaluated there. The script is then ended. */
  async breakOut(frameExpression: string): Promise<Stuck> {
    const { cdp } = this;
    const paused = new Promise<Protocol.Debugger.PausedEvent>((resolve) => cdp.once('Debugger.paused', resolve));
    cdp.send('Debugger.pause').catch(ignore);
    const { callFrames = [] } = (await orGiveUp(paused)) ?? {};
    const asked = await orGiveUp(cdp.send('Runtime.evaluate', { expression: frameExpression, returnByValue: true }));
    await orGiveUp(cdp.send('Debugger.resume', { terminateOnResume: true }));
    const stack = callFrames.map(({ functionName, location }) => ({
      url: this.scriptUrls.get(location.scriptId) ?? '',
      line: location.lineNumber + 1,
      column: (location.columnNumber ?? 0) + 1,
      function: functionName || undefined,
    }));
    return { frame: asked?.result.value, stack };
  }

  /** Leaves someone else's page as it would be without us: on real time, which takes a load without the probe. */
  async giveBack(): Promise<void> {
    const { cdp } = this;
    const restore = async (): Promise<void> => {
      await Promise.all([
        ...this.initScripts.map((identifier) =>
          cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(ignore),
        ),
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
    await orGiveUp(this.release(this), 3 * GRACE_MS);
  }
}

/** Undefined if the work fails or takes too long. */
export async function orGiveUp<T>(work: Promise<T>, ms = GRACE_MS): Promise<T | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([work.catch(ignore), sleep(ms, undefined, { signal: timer.signal }).catch(ignore)]);
  } finally {
    timer.abort();
  }
}
