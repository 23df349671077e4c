import type { FunctionCoverage } from '../model/coverage.ts';
import { orGiveUp } from '../support/abortable.ts';
import { type CDPSession, ignore } from './cdp.ts';
import type { Tab } from './tab.ts';

export interface CountedScript {
  url: string;
  /** A script in a page is only a part of what its URL gives. A worker's is all of it, and has no text here. */
  text?: string;
  functions: FunctionCoverage[];
}

export interface MeterOptions {
  isWanted(url: string): boolean;
  /** The page has hung, and whoever pauses it now wants to see where. */
  isStuck(): boolean;
}

/** Counts what a tab's scripts execute, in its iframes and workers too, and across its navigations. */
export class CoverageMeter {
  private readonly readers: (() => Promise<void>)[] = [];
  private readonly counted: CountedScript[] = [];

  constructor(private readonly options: MeterOptions) {}

  /** Before the first script. */
  async start(tab: Tab): Promise<void> {
    const { cdp } = tab;
    await tab.debugger.turnOn();
    const texts = new Map<string, Promise<string | undefined>>();
    cdp.on('Debugger.scriptParsed', ({ scriptId, url, scriptLanguage }) => {
      if (scriptLanguage === 'WebAssembly' || !this.options.isWanted(url)) return;
      const asked = cdp.send('Debugger.getScriptSource', { scriptId });
      texts.set(
        scriptId,
        asked.then(({ scriptSource }) => scriptSource, ignore),
      );
    });
    // The counts go with the document, and once it is leaving it takes no calls. So it is stopped just before that.
    cdp.on('Debugger.paused', async ({ reason }) => {
      if (this.options.isStuck()) return;
      if (reason === 'EventListener') await this.read();
      cdp.send('Debugger.resume').catch(ignore);
    });
    await Promise.all([
      this.watch(cdp, texts),
      cdp.send('Debugger.setBreakpointsActive', { active: true }),
      cdp.send('DOMDebugger.setEventListenerBreakpoint', { eventName: 'beforeunload' }),
    ]);
  }

  /** What has run since the start. A worker that the game has ended took its counts with it. */
  async finish(): Promise<CountedScript[]> {
    await this.read();
    return this.counted;
  }

  private async read(): Promise<void> {
    await Promise.all(this.readers.map((read) => orGiveUp(read())));
  }

  private async watch(cdp: CDPSession, texts = new Map<string, Promise<string | undefined>>()): Promise<void> {
    cdp.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const worker = targetInfo.type === 'worker' && cdp.connection()?.session(sessionId);
      if (worker) this.watch(worker).catch(ignore);
    });
    this.readers.push(async () => {
      for (const { scriptId, url, functions } of (await cdp.send('Profiler.takePreciseCoverage')).result) {
        if (this.options.isWanted(url)) this.counted.push({ url, text: await texts.get(scriptId), functions });
      }
    });
    await Promise.all([
      cdp.send('Profiler.enable'),
      cdp.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true }),
    ]);
  }
}
