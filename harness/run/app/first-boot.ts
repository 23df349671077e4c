// A package's first start, as a player gets it: no probe, no input, and real time.

import { setTimeout as sleep } from 'node:timers/promises';
import type { AppLink, AppWindow } from '../../browser/app-link.ts';
import type { CDPSession } from '../../browser/cdp.ts';
import { BOOT_FLAGS, isRoot } from '../../browser/flags.ts';
import type { Tab } from '../../browser/tab.ts';
import { originOf } from '../../browser/traffic.ts';
import {
  acceptDialogs,
  cutOff,
  loneCanvas,
  pageLoaded,
  pictureOf,
  recallLoads,
  witness,
} from '../../browser/witness.ts';
import type { BarrierReport, Outcome, RunReport } from '../../model/results.ts';
import type { Settings } from '../../model/settings.ts';
import { type HttpCheck, isLoopback, runHttpCheck } from '../../packaged/backend.ts';
import { dependencyProblems } from '../../packaged/libraries.ts';
import { abortable } from '../../support/abortable.ts';
import { asHarnessError, type HarnessError, runCancelled } from '../../support/errors.ts';
import { blankColour } from '../../visual/picture.ts';
import { Evidence } from '../play/evidence.ts';
import { buildReport } from '../play/verdict.ts';
import type { Rig } from '../rig.ts';
import { RunFailed } from '../session/ending.ts';
import { describeError } from '../session/game-errors.ts';
import { Journal } from '../session/journal.ts';
import { type App, failure, START_MS } from './app.ts';
import type { AppStage } from './app-stage.ts';
import { BootLog } from './boot-log.ts';
import { bestWindow, gameWindow, patternOf } from './game-window.ts';

export const SMOKE = 'smoke';
const LOOK_AGAIN_MS = 250;

export interface BootOptions {
  settings: Settings;
  runDir: string;
  /** How long the game's window is watched once it has loaded. */
  watchMs: number;
  http: HttpCheck[];
  signal?: AbortSignal;
}

export class FirstBoot {
  /** What tells the game's window from the app's others, in any later start. */
  window: string | undefined;
  private readonly journal: Journal;
  private readonly log: BootLog;
  private readonly evidence: Evidence;
  private startupMs = 0;
  private version: string | undefined;
  private tab: Tab | undefined;

  constructor(
    private readonly rig: Rig,
    private readonly stage: AppStage,
    private readonly options: BootOptions,
  ) {
    this.journal = new Journal(options.settings.ignoreErrors);
    this.log = new BootLog(stage, this.journal);
    this.evidence = new Evidence(options.runDir);
    stage.listen(this.journal);
  }

  async report(): Promise<RunReport> {
    const { stage, journal, evidence } = this;
    const began = performance.now();
    let outcome: Outcome = { kind: 'error', frame: 0, detail: '' };
    let error: HarnessError | undefined;
    let barrier: BarrierReport | undefined;
    try {
      outcome = await this.judge();
      barrier = await stage.report();
      stage.confirm(barrier);
    } catch (thrown) {
      error = this.options.signal?.aborted ? runCancelled() : asHarnessError(thrown);
    }
    await this.tab?.close();

    const wallMs = Math.round(performance.now() - began);
    const observed = {
      metrics: { frames: 0, bootFrames: 0, gameTimeMs: 0, wallMs, framesPerSecond: 0, newErrors: journal.errorCount },
      expectations: evidence.expectations,
      screenshots: evidence.screenshots,
      newErrors: journal.errors.since().entries.slice(0, 20),
      warnings: [...journal.warnings],
      logs: journal.logs.since().entries.slice(-50),
      determinism: { exact: false, leaks: [] },
      browser: this.version === undefined ? undefined : { version: this.version },
    };
    const caveats = !stage.isWeb && isRoot() ? ['sandbox off, as root'] : [];
    const routine = { name: SMOKE, args: {} };
    const report = buildReport({ routine, outcome, error, observed, barrier, caveats, startupMs: this.startupMs });
    return { ...report, package: stage.package.info };
  }

  private async judge(): Promise<Outcome> {
    const { stage, journal, evidence } = this;
    const ending = await (stage.isWeb ? this.watchWeb() : this.watchApp()).catch((error) => {
      if (error instanceof RunFailed) return error;
      throw error;
    });
    stage.poll();
    for (const { message, certain } of await dependencyProblems(stage.package)) {
      if (certain) journal.error({ kind: 'load', message });
      else journal.warn(message);
    }
    for (const error of journal.errors.since().entries) {
      const [frame] = error.stack ?? [];
      error.source = frame && (await stage.locate(frame));
    }

    // An error explains a window that is blank or never came, but the end of the app comes first.
    const { firstError } = journal;
    if (ending instanceof RunFailed && (stage.app?.hasEnded || !firstError)) return ending.outcome;
    if (firstError)
      return { kind: 'game-error', frame: 0, detail: describeError(firstError, true), source: firstError.source };
    const miss = evidence.expectations.find(({ ok }) => !ok);
    if (miss) return { kind: 'expect', frame: 0, detail: `${miss.label}: ${miss.detail}` };

    const { name, version = '', format, sha256, platform } = stage.package.info;
    const what = `${`${name} ${version}`.trim()} (${platform === 'web' ? 'web build' : format}, sha256 ${sha256.slice(0, 12)})`;
    return {
      kind: 'checks',
      frame: 0,
      detail: `${what} showed ${ending} after ${this.startupMs} ms in ${this.version}`,
    };
  }

  /** Each of the two answers with a name for what was on the screen. */
  private async watchApp(): Promise<string> {
    const { stage, log, options } = this;
    const app = stage.newApp(BOOT_FLAGS, options.settings);
    try {
      const link = await app.start();
      this.version = link.version;
      await app.ask(link.watchWindows((cdp) => witness(cdp, log)));
      const window = await this.watchWindow(app, link);
      stage.url = window.url;
      this.window = patternOf(window);
      const address = new URL(window.url);
      if (address.protocol.startsWith('http') && !isLoopback(address)) {
        this.journal.warn(`The game comes from ${address.origin}, and not from the package.`);
      }
      await this.look(await app.ask(link.session(window.id)));
      await app.assertRunning();
      return `"${window.title}"`;
    } catch (error) {
      return app.explain(error);
    }
  }

  /** A splash screen that passed for the game makes way while it is watched, and then the game is watched in turn. */
  private async watchWindow(app: App, link: AppLink): Promise<AppWindow> {
    const { settings, watchMs, signal } = this.options;
    for (;;) {
      const window = await gameWindow(app, link, settings);
      this.startupMs = Math.round(performance.now() - app.startedAt);
      await sleep(watchMs, undefined, { signal });
      const windows = await app.ask(link.windows());
      const best = bestWindow(windows, settings.window) ?? windows.find(({ id }) => id === window.id);
      const hasStayed = best?.id === window.id && best.url === window.url;
      if (best && (hasStayed || this.startupMs > START_MS)) return best;
    }
  }

  private async watchWeb(): Promise<string> {
    const { stage, options } = this;
    const url = stage.url ?? '';
    const tab = await this.rig.openTab(options.settings, stage);
    this.tab = tab;
    this.version = await tab.browserVersion();
    await Promise.all([witness(tab.cdp, this.log), acceptDialogs(tab.cdp), tab.resize(options.settings.viewport)]);
    if (options.settings.offline) await cutOff(tab.cdp, (other) => originOf(other) === originOf(url));

    const began = performance.now();
    const loaded = pageLoaded(tab.cdp, START_MS);
    await tab.load(url);
    if (!(await abortable(loaded, options.signal))) throw failure('The page never finished loading.', 'hang');
    this.startupMs = Math.round(performance.now() - began);
    await sleep(options.watchMs, undefined, { signal: options.signal });
    await this.look(tab.cdp);
    return stage.package.entry.name;
  }

  /** A game that is slow to draw is given `hangMs` more, unless it has failed already. */
  private async look(cdp: CDPSession): Promise<void> {
    const { stage, journal, evidence } = this;
    const { settings, http, signal } = this.options;
    const deadline = performance.now() + settings.hangMs;
    let png: Buffer | undefined;
    let colour: string | undefined;
    do {
      if (png) await sleep(LOOK_AGAIN_MS, undefined, { signal });
      png = await abortable(pictureOf(cdp, Math.max(settings.hangMs, START_MS / 2)), signal);
      await stage.app?.assertRunning();
      if (!png) throw failure("The game's window has stopped answering.", 'hang');
      colour = blankColour(png, await loneCanvas(cdp));
    } while (colour && !journal.firstError && performance.now() < deadline);

    await evidence.savePicture('final', png, 0);
    await recallLoads(cdp, this.log);
    for (const check of http) evidence.expectations.push(await runHttpCheck(check, stage.url ?? '', stage.app?.family));
    if (colour) throw failure(`The game's window is blank: all that it shows is ${colour}.`, 'visual');
  }
}
