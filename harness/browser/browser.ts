import type { Readable, Writable } from 'node:stream';
import { HarnessError } from '../support/errors.ts';
import { describeExit, type OwnedFolder, type OwnedProcess, ownedTempDir, spawnOwned } from '../support/process.ts';
import { shorten } from '../support/words.ts';
import { CDPSessionEvent, type Connection, connectPipe, ignore, type Protocol } from './cdp.ts';
import { type BrowserChoice, findBrowser } from './find.ts';
import { launchFlags } from './flags.ts';
import { Tab } from './tab.ts';

const START_MS = 60_000;
/** The browser makes a socket in its temporary folder, and a socket's path has to be short. */
const MAX_TMPDIR_CHARS = 55;

/** A browser that we started, and reach over a pipe that nobody else has. */
export class Browser {
  isAlive = true;

  private constructor(
    private readonly process: OwnedProcess,
    private readonly profile: OwnedFolder,
    private readonly connection: Connection,
  ) {
    connection.on(CDPSessionEvent.Disconnected, () => {
      this.isAlive = false;
    });
  }

  static async launch(choice: BrowserChoice, signal?: AbortSignal): Promise<Browser> {
    const program = findBrowser(choice);
    const profile = await ownedTempDir('browser');
    const process = spawnOwned(program, launchFlags(profile.path, choice.headed ?? false), {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      // What it would leave in the system's temporary folder goes with the profile.
      env: { ...globalThis.process.env, ...(profile.path.length <= MAX_TMPDIR_CHARS && { TMPDIR: profile.path }) },
    });
    const { stdio } = process.child;
    const browser = new Browser(process, profile, connectPipe(stdio[3] as Writable, stdio[4] as Readable));
    const giveUp = (): void => void process.stop(0);
    const timer = setTimeout(giveUp, START_MS);
    signal?.addEventListener('abort', giveUp);
    try {
      await browser.closePopups();
      return browser;
    } catch {
      await browser.close();
      const said = shorten(process.output().slice(-600), 600);
      throw new HarnessError(
        'browser_failed',
        `The browser ${program} ${describeExit(await process.exited)} before it answered. ${said}`.trim(),
      );
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
    }
  }

  /** A blank page in a context of its own: no storage, cache or worker of any other. */
  async newTab(): Promise<Tab> {
    const { connection } = this;
    const { browserContextId } = await connection.send('Target.createBrowserContext');
    const [{ targetId }] = await Promise.all([
      connection.send('Target.createTarget', {
        url: 'about:blank',
        browserContextId,
        // Clear of the corner where a headless mouse rests, which would hover over the game at a moment of its own.
        left: 20,
        top: 20,
        width: 1280,
        height: 720,
        newWindow: true,
      }),
      connection.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId }),
    ]);
    return Tab.adopt(connection, targetId, () => connection.send('Target.disposeBrowserContext', { browserContextId }));
  }

  /** There is nothing in its profile worth a polite end. */
  async close(): Promise<void> {
    this.isAlive = false;
    await this.process.stop(0);
    await this.profile.remove();
  }

  /** A popup would run on real time, beyond the probe and past `offline`. It is closed before it loads anything. */
  private async closePopups(): Promise<void> {
    const { connection } = this;
    connection.on('Target.attachedToTarget', async (event) => {
      const { targetInfo, sessionId, waitingForDebugger } = event as Protocol.Target.AttachedToTargetEvent;
      const session = connection.session(sessionId);
      if (!session || !waitingForDebugger) return;
      const { openerId, targetId } = targetInfo;
      // Its opener is blocked until it runs, so it runs, with every request left paused.
      if (openerId) await session.send('Fetch.enable').catch(ignore);
      await session.send('Runtime.runIfWaitingForDebugger').catch(ignore);
      if (openerId) await connection.send('Target.closeTarget', { targetId }).catch(ignore);
    });
    await connection.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'page' }],
    });
  }
}
