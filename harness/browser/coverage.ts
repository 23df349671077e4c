import type { FunctionCoverage } from '../model/coverage.ts';
import { type CDPSession, ignore } from './cdp.ts';
import { orGiveUp, type Tab } from './tab.ts';

export interface CountedScript {
  url: string;
  text: string;
  functions: FunctionCoverage[];
}

/** Counts what a tab's scripts execute, in its iframes and workers too, and across its navigations. */
export class CoverageMeter {
  private readonly readers: (() => Promise<CountedScript[]>)[] = [];

  constructor(private readonly isWanted: (url: string) => boolean) {}

  /** Before the first script. */
  start(tab: Tab): Promise<void> {
    return this.watch(tab.cdp);
  }

  /** What has run since the start. A worker that has ended has taken its counts with it. */
  async take(): Promise<CountedScript[]> {
    const counted = await Promise.all(this.readers.map((read) => orGiveUp(read())));
    return counted.flatMap((scripts) => scripts ?? []);
  }

  private async watch(cdp: CDPSession): Promise<void> {
    const texts = new Map<string, Promise<string | undefined>>();
    // At once, because the browser forgets a script's text with its document. It keeps the counts.
    cdp.on('Debugger.scriptParsed', ({ scriptId, url, scriptLanguage }) => {
      if (scriptLanguage === 'WebAssembly' || !this.isWanted(url)) return;
      texts.set(
        scriptId,
        cdp.send('Debugger.getScriptSource', { scriptId }).then((got) => got.scriptSource, ignore),
      );
    });
    cdp.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const worker = targetInfo.type === 'worker' && cdp.connection()?.session(sessionId);
      if (!worker) return;
      worker.send('Debugger.enable').catch(ignore);
      worker.send('Debugger.setSkipAllPauses', { skip: true }).catch(ignore);
      this.watch(worker).catch(ignore);
    });
    this.readers.push(async () => {
      const scripts: CountedScript[] = [];
      for (const { scriptId, url, functions } of (await cdp.send('Profiler.takePreciseCoverage')).result) {
        const text = await texts.get(scriptId);
        if (text !== undefined) scripts.push({ url, text, functions });
      }
      return scripts;
    });
    await Promise.all([
      cdp.send('Profiler.enable'),
      cdp.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true }),
    ]);
  }
}
