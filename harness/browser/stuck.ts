// A page whose script never returns can say where it is only if the debugger was on before.
import type { StackFrame } from '../model/source.ts';
import { orGiveUp } from '../support/abortable.ts';
import { type CDPSession, ignore, type Protocol } from './cdp.ts';

/** How long a page that runs no script may take to answer. */
const IDLE_ANSWER_MS = 1000;

export interface Stuck {
  frame?: number;
  /** Empty if no script was running. Missing if one was, with the debugger off. */
  stack?: StackFrame[];
}

/** The debugger is not free: it turns off the cache of compiled scripts, and slows WebAssembly. */
export class Debugger {
  private readonly scriptUrls = new Map<string, string>();
  private enabling: Promise<unknown> | undefined;

  constructor(private readonly cdp: CDPSession) {
    cdp.on('Debugger.scriptParsed', ({ scriptId, url }) => {
      if (url) this.scriptUrls.set(scriptId, url);
    });
  }

  async turnOn(): Promise<void> {
    // With breakpoints off, `debugger;` does nothing. In older engines the second call would overtake the first.
    this.enabling ??= this.cdp
      .send('Debugger.enable', { maxScriptsCacheSize: 0 })
      .then(() => this.cdp.send('Debugger.setBreakpointsActive', { active: false }));
    await this.enabling;
  }

  turnOff(): void {
    if (this.enabling) this.cdp.send('Debugger.disable').catch(ignore);
  }

  /** Ends the page's script if it is stuck, and says where. `frameExpression` is evaluated there. */
  breakOut(frameExpression: string): Promise<Stuck> {
    const askFrame = async (): Promise<number | undefined> =>
      (await this.cdp.send('Runtime.evaluate', { expression: frameExpression, returnByValue: true })).result.value;
    return this.enabling ? this.pause(askFrame) : this.terminate(askFrame());
  }

  private async pause(askFrame: () => Promise<number | undefined>): Promise<Stuck> {
    const { cdp } = this;
    const paused = new Promise<Protocol.Debugger.PausedEvent>((resolve) => cdp.once('Debugger.paused', resolve));
    cdp.send('Debugger.pause').catch(ignore);
    const { callFrames = [] } = (await orGiveUp(paused)) ?? {};
    const frame = await orGiveUp(askFrame());
    await orGiveUp(cdp.send('Debugger.resume', { terminateOnResume: true }));
    const stack = callFrames.map(({ functionName, location }) => ({
      url: this.scriptUrls.get(location.scriptId) ?? '',
      line: location.lineNumber + 1,
      column: (location.columnNumber ?? 0) + 1,
      function: functionName || undefined,
    }));
    return { frame, stack };
  }

  /** The question waits in line behind the script, and so is ahead of whatever the page would run next. */
  private async terminate(asking: Promise<number | undefined>): Promise<Stuck> {
    const frame = await orGiveUp(asking, IDLE_ANSWER_MS);
    if (frame !== undefined) return { frame, stack: [] };
    this.cdp.send('Runtime.terminateExecution').catch(ignore);
    return { frame: await orGiveUp(asking) };
  }
}
