import type { ChildProcess } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { orGiveUp } from '../support/abortable.ts';
import { cached } from '../support/once.ts';
import { type CDPSession, type Connection, connectPipe, connectSocket, ignore, type Protocol } from './cdp.ts';
import { Tab, TabCrashed } from './tab.ts';
import { originOf } from './traffic.ts';
import { acceptDialogs } from './witness.ts';

/** One of an app's windows, as it describes itself. */
export interface AppWindow {
  id: string;
  /** The address that it was loaded from, whatever the game has put there since. */
  url: string;
  title: string;
  width: number;
  height: number;
  hasCanvas: boolean;
  isLoaded: boolean;
}

const WINDOW_TYPES = ['page', 'webview', 'app'];

const DESCRIBE = `({
  loadedFrom: performance.getEntriesByType('navigation')[0]?.name,
  width: innerWidth,
  height: innerHeight,
  hasCanvas: !!document.querySelector('canvas'),
  isLoaded: document.readyState === 'complete' && location.href !== 'about:blank',
})`;

/** All but cookies, with which a main process may have signed its window in to the app's own server. */
const SAVED_DATA = 'local_storage,indexeddb,file_systems,cache_storage,service_workers,websql';

/** The way into an app. It uses only the windows that the app has made: Electron and Qt can make none for us. */
export class AppLink {
  private readonly sessions = new Map<string, Promise<CDPSession>>();

  private constructor(
    private readonly connection: Connection,
    readonly version: string,
  ) {}

  /** Never answers if the app does not take the pipe. */
  static overPipe({ stdio }: ChildProcess): Promise<AppLink> {
    return AppLink.greet(connectPipe(stdio[3] as Writable, stdio[4] as Readable));
  }

  static async overSocket(url: string): Promise<AppLink> {
    return AppLink.greet(await connectSocket(url));
  }

  private static async greet(connection: Connection): Promise<AppLink> {
    const { product, userAgent } = await connection.send('Browser.getVersion');
    // Qt gives the app's own name as the product.
    const runtimes = userAgent.match(/\b(Electron|QtWebEngine)\/\S+/g) ?? [];
    const chrome = /Chrome\//.test(product) ? product : /Chrome\/\S+/.exec(userAgent)?.[0];
    return new AppLink(connection, [...runtimes, chrome ?? product].join(' '));
  }

  /** Every window that has an address. One that is too busy to answer counts as not loaded. */
  async windows(): Promise<AppWindow[]> {
    const { targetInfos } = await this.connection.send('Target.getTargets');
    const pages = targetInfos.filter(
      ({ type, url }) => WINDOW_TYPES.includes(type) && !/^(devtools:|about:blank|$)/.test(url),
    );
    return Promise.all(
      pages.map(async ({ targetId: id, url, title }) => {
        const asked = this.session(id).then((cdp) =>
          cdp.send('Runtime.evaluate', { expression: DESCRIBE, returnByValue: true }),
        );
        const { loadedFrom, ...described } = (await orGiveUp(asked))?.result.value ?? {};
        // An error page has an address of its own.
        const address = loadedFrom && originOf(loadedFrom) === originOf(url) ? loadedFrom : url;
        return { id, url: address, title, width: 0, height: 0, hasCanvas: false, isLoaded: false, ...described };
      }),
    );
  }

  /** Joins each window as it opens, and those that are there already. An alert would otherwise stop it for good. */
  async watchWindows(listener?: (cdp: CDPSession) => unknown): Promise<void> {
    this.connection.on('Target.targetCreated', (event) => {
      const { type, targetId } = (event as Protocol.Target.TargetCreatedEvent).targetInfo;
      if (WINDOW_TYPES.includes(type)) this.session(targetId).then(listener).catch(ignore);
    });
    await this.connection.send('Target.setDiscoverTargets', { discover: true });
  }

  session(id: string): Promise<CDPSession> {
    return cached(this.sessions, id, async () => {
      const cdp = await this.connection.createSession({ targetId: id } as Protocol.Target.TargetInfo);
      void acceptDialogs(cdp);
      return cdp;
    });
  }

  /**
   * Takes a window over for a run. Its game began before the probe could be put in, so the window is emptied, and so
   * is whatever that game has saved by now.
   */
  async adopt({ id, url }: AppWindow, release: () => Promise<void>, whyClosed: () => string): Promise<Tab> {
    const tab = await Tab.adopt(this.connection, id, release, () => new TabCrashed(whyClosed()));
    const origin = originOf(url);
    await tab.cdp.send('Runtime.evaluate', { expression: "sessionStorage.clear(); name = ''" });
    await tab.load('about:blank');
    await tab.cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: SAVED_DATA });
    return tab;
  }
}
