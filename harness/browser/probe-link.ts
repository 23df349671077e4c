import { readFileSync } from 'node:fs';
import { type Mail, PROBE_BINDING, PROBE_GLOBAL, type ProbeConfig } from '../model/probe.ts';
import { HarnessError } from '../support/errors.ts';
import { once } from '../support/once.ts';
import { builtFile } from '../support/package.ts';
import { type CDPSession, ignore } from './cdp.ts';
import { navigationEnded } from './navigation.ts';
import { describeThrown, type Thrown } from './stack.ts';
import type { Stuck } from './stuck.ts';
import type { Tab } from './tab.ts';

const INSTALLER = `${PROBE_GLOBAL}Installer`;
// Each is a function of the run's config. The page's is set aside by a script that never changes, and so is compiled
// only once in a process.
const pageProbe = once(() => `globalThis.${INSTALLER} = ${readFileSync(builtFile('probe.js'), 'utf8')}`);
const TAKE_PAGE_PROBE = `[${INSTALLER}, delete globalThis.${INSTALLER}][0]`;
const workerProbe = once(() => readFileSync(builtFile('worker-probe.js'), 'utf8'));

/** What a call gets from a document that went away under it. */
const DOCUMENT_GONE =
  /context was destroyed|Cannot find (default )?(execution )?context|target navigated|Promise was collected/i;

export interface LinkListener {
  mail(mail: Mail): void;
  thrown(error: Thrown): void;
  dialog(type: string, message: string): void;
  popup(url: string): void;
  /** A worker is about to start. */
  worker(cdp: CDPSession, targetId: string): Promise<void>;
  serviceWorker(cdp: CDPSession): Promise<void>;
}

export type Reply = { value: unknown; frame: number } | { betweenDocuments: true } | { tooLarge: true };

/** Puts the probe in a tab's documents and workers, and carries the messages to it and from it. */
export class ProbeLink {
  /** Set while a navigation that the game began is under way. */
  navigation: Promise<void> | undefined;

  constructor(
    private readonly tab: Tab,
    private readonly config: ProbeConfig,
    private readonly listener: LinkListener,
  ) {}

  async install(): Promise<void> {
    const { tab, listener } = this;
    const { cdp } = tab;
    // The document that is there now is not this run's. An attached one's errors are sent again to each new client.
    let isOurs = false;
    cdp.on('Page.frameNavigated', ({ frame }) => {
      isOurs ||= !frame.parentId;
    });
    cdp.on('Runtime.exceptionThrown', ({ exceptionDetails }) => {
      if (isOurs) listener.thrown(describeThrown(exceptionDetails));
    });
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      if (name !== PROBE_BINDING || !isOurs) return;
      const mail: Mail = JSON.parse(payload);
      if (mail.handover && mail.parting !== 'done') {
        this.navigation ??= navigationEnded(tab).then(() => {
          this.navigation = undefined;
        });
      }
      listener.mail(mail);
    });
    cdp.on('Page.javascriptDialogOpening', ({ type, message, defaultPrompt }) => {
      listener.dialog(type, message);
      cdp.send('Page.handleJavaScriptDialog', { accept: true, promptText: defaultPrompt }).catch(ignore);
    });
    cdp.on('Page.windowOpen', ({ url }) => listener.popup(url));

    await Promise.all([
      cdp.send('Runtime.addBinding', { name: PROBE_BINDING }),
      tab.keepInitScript(pageProbe()),
      tab.addInitScript(this.withConfig(TAKE_PAGE_PROBE)),
      this.probeWorkers(cdp),
      cdp.send('Network.setBypassServiceWorker', { bypass: true }),
      // Animations then move only when the probe moves them.
      this.config.clock === 'virtual' && cdp.send('Animation.enable'),
      this.config.clock === 'virtual' && cdp.send('Animation.setPlaybackRate', { playbackRate: 0 }),
    ]);
  }

  async call(method: string, args: unknown[]): Promise<Reply> {
    const expression = `${PROBE_GLOBAL}.call(${JSON.stringify(JSON.stringify([method, args]))})`;
    try {
      const { result, exceptionDetails } = await this.tab.cdp.send('Runtime.evaluate', {
        expression,
        awaitPromise: true,
      });
      if (!exceptionDetails) return JSON.parse(result.value);
      const { message } = describeThrown(exceptionDetails);
      if (message.includes(PROBE_GLOBAL))
        throw new HarnessError('foreign_target', 'The page does not have our probe, so it was not driven.');
      throw new HarnessError(
        'internal',
        `The probe failed in ${method}: ${exceptionDetails.exception?.description ?? message}`,
      );
    } catch (error) {
      if (error instanceof Error && DOCUMENT_GONE.test(error.message)) return { betweenDocuments: true };
      throw error;
    }
  }

  answer(id: number, answer: unknown): void {
    const expression = `${PROBE_GLOBAL}.answer(${id}, ${JSON.stringify(JSON.stringify(answer))})`;
    this.tab.cdp.send('Runtime.evaluate', { expression, allowUnsafeEvalBlockedByCSP: false }).catch(ignore);
  }

  breakOut(): Promise<Stuck> {
    return this.tab.debugger.breakOut(`${PROBE_GLOBAL}.frame()`);
  }

  private withConfig(probe: string): string {
    return `(${probe})(${JSON.stringify(this.config)})`;
  }

  private async probeWorkers(parent: CDPSession): Promise<void> {
    parent.on('Target.attachedToTarget', async ({ sessionId, targetInfo }) => {
      const child = parent.connection()?.session(sessionId);
      if (!child) return;
      const setUp: Promise<unknown>[] = [];
      if (targetInfo.type === 'worker') {
        setUp.push(
          this.listener.worker(child, targetInfo.targetId),
          this.probeWorkers(child),
          runFirst(child, this.withConfig(workerProbe())),
        );
      }
      if (targetInfo.type === 'service_worker') setUp.push(this.listener.serviceWorker(child));
      await Promise.allSettled([...setUp, child.send('Runtime.runIfWaitingForDebugger')]);
    });
    await parent.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
  }
}

/** Runs `source` in a worker that is waiting to start. It has no scope to run in until its first script is due. */
async function runFirst(worker: CDPSession, source: string): Promise<void> {
  worker.once('Debugger.paused', async () => {
    await worker.send('Runtime.evaluate', { expression: source }).catch(ignore);
    await worker.send('Debugger.disable').catch(ignore);
  });
  await Promise.all([
    worker.send('Debugger.enable'),
    worker.send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptExecution' }),
  ]);
}
