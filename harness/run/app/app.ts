import { setTimeout as sleep } from 'node:timers/promises';
import { AppLink } from '../../browser/app-link.ts';
import { isRoot } from '../../browser/flags.ts';
import type { OutcomeKind } from '../../model/results.ts';
import type { Settings } from '../../model/settings.ts';
import { isLoopback, portOf } from '../../packaged/backend.ts';
import { type Display, openDisplay } from '../../packaged/display.ts';
import type { Family } from '../../packaged/family.ts';
import { type LaunchedApp, launchApp } from '../../packaged/launch.ts';
import type { Package } from '../../packaged/package.ts';
import { lastWords, mainProcessErrors, whyItEnded } from '../../packaged/symptoms.ts';
import { about } from '../../packaged/unpack.ts';
import { abortable, orGiveUp } from '../../support/abortable.ts';
import { HarnessError, runCancelled } from '../../support/errors.ts';
import { describeExit, type Exit } from '../../support/process.ts';
import { RunFailed } from '../session/ending.ts';

export const START_MS = 60_000;
export const POLL_MS = 50;
/** An app that has opened its port is given this long to answer on the pipe too. */
const PIPE_FIRST_MS = 500;
const LOST_PIPE = /Remote debugging pipe file descriptors are not open/;
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1';

export interface AppOptions {
  flags: string[];
  settings: Settings;
  signal?: AbortSignal;
}

export function failure(detail: string, kind: OutcomeKind = 'game-error'): RunFailed {
  return new RunFailed({ kind, frame: 0, detail });
}

/** One process of a packaged app, and the link to it. Whatever happens to `start`, it has to be stopped. */
export class App {
  /** When it was launched, by `performance.now`. */
  startedAt = 0;
  private display: Display | undefined;
  private launched: LaunchedApp | undefined;
  private exit: Exit | undefined;
  private starting: Promise<unknown> = Promise.resolve();
  private stopping: Promise<void> | undefined;

  constructor(
    private readonly pkg: Package,
    private readonly options: AppOptions,
  ) {}

  get family(): Family | undefined {
    return this.launched?.family;
  }

  get hasEnded(): boolean {
    return this.exit !== undefined;
  }

  get output(): string {
    return this.launched?.process.output() ?? '';
  }

  start(): Promise<AppLink> {
    const starting = this.reach(true);
    this.starting = starting.catch(() => undefined);
    return starting;
  }

  /** Throws if the app has ended, or the run has. */
  async assertRunning(): Promise<void> {
    if (this.options.signal?.aborted || this.stopping) throw runCancelled();
    if (this.exit) throw failure(await whyItEnded(this.pkg, this.exit, this.output));
  }

  /** Waits for a call to the app, which has no timeout of its own. */
  async ask<T>(call: Promise<T>): Promise<T> {
    const patienceMs = Math.max(this.options.settings.hangMs, START_MS / 2);
    const settled = orGiveUp(Promise.allSettled([call]), patienceMs);
    if (await abortable(settled, this.options.signal)) return call;
    const hint = 'Electron does that while it shows an error of its main process in a dialog.';
    throw failure(`The app has stopped answering. ${hint}${lastWords(this.output)}`, 'hang');
  }

  /** A call to an app fails a moment before its end is known, and the end says more. */
  async explain(error: unknown): Promise<never> {
    const isExplained = error instanceof HarnessError || error instanceof RunFailed;
    if (isExplained) throw error;
    if (!this.options.signal?.aborted) await orGiveUp(Promise.resolve(this.launched?.process.exited));
    await this.assertRunning();
    throw error;
  }

  stop(): Promise<void> {
    this.stopping ??= this.starting.then(async () => {
      await this.launched?.stop();
      await this.display?.close();
    });
    return this.stopping;
  }

  private async reach(pipe: boolean): Promise<AppLink> {
    const launched = await this.launch(pipe);
    const piped = pipe ? AppLink.overPipe(launched.process.child).catch(() => undefined) : Promise.resolve(undefined);
    // A pipe that closes unanswered must not end the waiting.
    const within = (ms: number): Promise<AppLink | undefined> =>
      Promise.race([piped.then((link) => link ?? sleep(ms, undefined)), sleep(ms, undefined)]);

    for (;;) {
      const address = await launched.announced();
      const link = await within(address && pipe ? PIPE_FIRST_MS : POLL_MS);
      if (link) return link;
      if (pipe && LOST_PIPE.test(this.output)) {
        await launched.stop();
        return this.reach(false);
      }
      if (this.exit?.code === 0) throw this.notChromium(`${describeExit(this.exit)} without opening a window that`);
      await this.assertRunning();
      if (address) return this.reachPort(address, launched.family);
      await this.assertWorthWaiting(launched.family);
    }
  }

  private async launch(pipe: boolean): Promise<LaunchedApp> {
    const { flags, settings } = this.options;
    this.display ??= await openDisplay();
    const allFlags = settings.offline ? [...flags, LOOPBACK_ONLY] : flags;
    const launched = await launchApp(this.pkg, { flags: allFlags, env: this.display.env, pipe, sandbox: !isRoot() });
    Object.assign(this, { launched, exit: undefined, startedAt: performance.now() });
    void launched.process.exited.then((exit) => {
      if (this.launched === launched) this.exit = exit;
    });
    return launched;
  }

  private async reachPort(address: URL, family: Family): Promise<AppLink> {
    if (!isLoopback(address) || !(await family.holdsPort(portOf(address)))) {
      const problem = `gave ${address.host} as its debugging address, but none of its processes holds that port. Nothing was sent there.`;
      throw about(this.pkg.info.artifact, new HarnessError('foreign_target', problem));
    }
    const link = await orGiveUp(AppLink.overSocket(address.href), START_MS);
    if (link) return link;
    await this.assertRunning();
    throw this.notChromium(`did not answer at ${address.host}, so it has no window that`);
  }

  /** Chromium starts helper processes at once, so an app without any need not be given the whole time of a start. */
  private async assertWorthWaiting(family: Family): Promise<void> {
    const waitedMs = performance.now() - this.startedAt;
    if (waitedMs < this.options.settings.hangMs) return;
    const [error] = mainProcessErrors(this.output);
    if (error) throw failure(error);
    const isChromium =
      this.pkg.hasChromium || (await family.members()).some(({ command }) => /--type=\w/.test(command));
    if (isChromium && waitedMs < Math.max(START_MS, this.options.settings.hangMs))
      return void (await sleep(10 * POLL_MS));
    throw this.notChromium(`ran for ${Math.round(waitedMs / 1000)} s without opening a window that`);
  }

  private notChromium(what: string): HarnessError {
    const causes =
      'It is not a Chromium app, or it has turned debugging off, or its launcher does not pass its arguments on and wait for it.';
    const problem = `cannot be tested: ${this.pkg.entry.name} ${what} the harness can reach. ${causes}${lastWords(this.output)}`;
    return about(this.pkg.info.artifact, new HarnessError('no_target', problem));
  }
}
