import { TabCrashed } from '../../browser/tab.ts';
import type { GameError } from '../../model/journal.ts';
import type { Player } from '../../model/player.ts';
import type { BootReply, BootRequest } from '../../model/probe.ts';
import type { Outcome } from '../../model/results.ts';
import type { Routine } from '../../model/routine.ts';
import type { SourceLocation, StackFrame } from '../../model/source.ts';
import type { Stage } from '../../model/stage.ts';
import { abortable } from '../../support/abortable.ts';
import { HarnessError, loadFailed } from '../../support/errors.ts';
import { bind, planOf, readsState } from '../play/plan.ts';
import { ownOrigin, type Rig } from '../rig.ts';
import { GameErred, RunFailed } from './ending.ts';
import { describeError } from './game-errors.ts';
import { GamePage } from './game-page.ts';
import { type Hang, Hung, isNamed, whereStuck } from './hang.ts';
import { Hands } from './input.ts';
import { Journal } from './journal.ts';
import { probeScripts, requireProbes } from './user-probes.ts';
import { requireNodes } from './uses.ts';

export interface SessionOptions {
  /** Where results go. */
  outDir: string;
  /** Root-relative paths and the sha256 that each must have. */
  expect?: Record<string, string>;
  /** Called with each fresh page before it loads the game, for what has to be in place by then. */
  beforeLoad?(page: GamePage): Promise<void>;
  /** Another way to learn where the first script hung, this long after its start. With it, the debugger may stay off. */
  findHang?(afterMs: number): Promise<Hang | undefined>;
}

/** One start of one game: its stage, its page and its journal. Any number of scripts can be played on it in turn. */
export class Session {
  stage: Stage | undefined;
  page: GamePage | undefined;
  input: Hands | undefined;
  journal: Journal;
  startupMs = 0;
  isStarted = false;
  private breakingOut: Promise<Hang> | undefined;
  private startedAt = 0;
  private closing: Promise<void> | undefined;

  /** The routine gives the settings, and says what has to be readable at frame 0. */
  constructor(
    private readonly rig: Rig,
    readonly routine: Routine,
    private readonly options: SessionOptions,
  ) {
    this.journal = new Journal(routine.settings.ignoreErrors);
  }

  /** The parts of a session that has started. */
  get live(): { stage: Stage; page: GamePage; input: Hands } {
    const { stage, page, input } = this;
    if (!stage || !page || !input) throw new HarnessError('usage', 'The game has not been started.');
    return { stage, page, input };
  }

  /** Passes the barrier, loads the game and steps it to frame 0. */
  async start(signal?: AbortSignal): Promise<void> {
    const { root, settings, sources } = this.routine;
    const { expect, outDir } = this.options;
    this.startedAt = performance.now();
    try {
      const stage = await this.rig.stages.open({ root, game: settings.game, expect, sources, outDir, signal });
      this.stage = stage;
      let failure: unknown;
      do {
        failure = await this.load(stage, signal).catch((error) => error);
        // Old or broken files explain a failed start better than the game's own errors do.
      } while (this.page && !signal?.aborted && !(await abortable(stage.inSync(), signal)));
      if (failure) throw failure;
      await requireNodes(this.live.page.call, this.routine.uses, 0);
      this.isStarted = true;
    } finally {
      this.startupMs = Math.round(performance.now() - this.startedAt);
    }
  }

  /** Turns what ended a run into its outcome, or gives back the reason why it could not be judged. */
  async explain(ending: unknown): Promise<Outcome | undefined> {
    const frame = this.page?.frame ?? 0;
    if (ending instanceof RunFailed) return ending.outcome;
    if (ending instanceof Hung) return this.explainHang(ending);
    if (ending instanceof TabCrashed) {
      this.journal.error({ kind: 'crash', message: ending.message }, { frame, time: Date.now() });
      return { kind: 'game-error', frame, detail: ending.message };
    }
    const error = this.journal.firstError;
    if (!(ending instanceof GameErred) || !error) return undefined;
    await this.locate(error);
    return {
      kind: 'game-error',
      frame: error.frame,
      detail: describeError(error, this.isStarted),
      source: error.source,
    };
  }

  /** The error or the hang that ended a run, with the stack that says whose it was. */
  async troubleBehind(ending: unknown): ReturnType<Player['troubleBehind']> {
    if (ending instanceof Hung)
      return { message: `it made ${ending.message}`, stack: (await this.hang(ending.ms)).stack ?? [] };
    const error = ending instanceof GameErred ? this.journal.firstError : undefined;
    return error && { message: error.message, stack: error.stack ?? [] };
  }

  /** Where the game is stuck, and has been for `silentMs`. Looking ends its loop, so it is done only once. */
  hang(silentMs = 0): Promise<Hang> {
    this.breakingOut ??= this.breakOut(silentMs);
    return this.breakingOut;
  }

  /** Fills in the game's own line for an error. */
  async locate(error: GameError): Promise<void> {
    error.source ??= await this.sourceOf(error.stack ?? []);
  }

  close(): Promise<void> {
    this.closing ??= Promise.all([this.leavePage(), this.stage?.close()]).then(() => undefined);
    return this.closing;
  }

  /** Only a game that stands frozen, with no input under way and no dealings with the outside, leaves nothing behind. */
  private async leavePage(): Promise<void> {
    const { page, stage, input, journal } = this;
    const isFrozen = page?.isReusable && !page.isDead && this.isStarted && input?.isAtRest;
    if (isFrozen && stage && ownOrigin(stage) && journal.leaks.length === 0) this.rig.takeBack(page.tab);
    else await page?.tab.close();
  }

  /** A page may die while it waits for its run, which says nothing about the game. An app's own page had the game. */
  private async load(stage: Stage, signal: AbortSignal | undefined, isSecondTry = false): Promise<void> {
    try {
      await this.loadInNewPage(stage, signal);
    } catch (error) {
      if (!this.page?.hasCrashedEmpty || stage.url === undefined) throw error;
      if (isSecondTry)
        throw new HarnessError('browser_failed', 'Two pages in a row crashed before the game was loaded.');
      await this.load(stage, signal, true);
    }
  }

  private async loadInNewPage(stage: Stage, signal: AbortSignal | undefined): Promise<void> {
    const { settings } = this.routine;
    await this.page?.tab.close();
    this.page = undefined;
    const opening = this.rig.openTab(settings, stage);
    const tab = await abortable(opening, signal).catch((error) => {
      opening.then((late) => late.close()).catch(() => undefined);
      throw error;
    });
    const journal = new Journal(settings.ignoreErrors);
    journal.onCopied = () => {
      this.rig.isClipboardUsed = true;
    };
    stage.listen?.(journal);
    const watched = this.rig.options.headed ?? false;
    const page = new GamePage({ tab, stage, settings, journal, watched, rebooted: (reply) => this.checkBoot(reply) });
    page.signal = signal;
    Object.assign(this, { page, journal, input: new Hands(page) });
    if (!this.options.findHang || !page.isReusable || !ownOrigin(stage))
      await abortable(abortable(tab.debugger.turnOn(), tab.lost), signal);
    await this.options.beforeLoad?.(page);
    const reply = await page.start(this.bootRequest(), await probeScripts(this.routine, stage));
    if (settings.probes.length > 0) await requireProbes(page.call);
    this.checkBoot(reply);
    // A page that the game goes to need not have the nodes of the first.
    page.setBootRequest({ uses: [] });
  }

  private bootRequest(): BootRequest {
    const { settings, uses, args } = this.routine;
    return {
      ready: settings.ready && bind(settings.ready, args),
      refs: Object.fromEntries(Object.entries(settings.refs).map(([name, script]) => [name, { script }])),
      state: settings.state === undefined ? undefined : { js: settings.state },
      needsState: readsState(planOf(this.routine)),
      uses,
      maxFrames: settings.maxFrames,
      excuseErrors: false,
    };
  }

  private checkBoot({ stop, frames, detail }: BootReply): void {
    const { kind, url, message: reason = '' } = this.journal.firstError ?? {};
    // An error page is not the game.
    if (kind === 'load' && this.stage?.url && url === new URL(this.stage.url).href.split('#')[0])
      throw loadFailed(reason);
    if (stop === 'error') throw new GameErred();
    if (stop === 'misused') throw new HarnessError('unreadable', detail ?? '');
    if (stop === 'ready' && detail) this.journal.warn(`The start took all of its ${frames} frames: ${detail}.`);
    if (stop === 'not-ready') throw loadFailed(`The game was not ready after ${frames} frames: ${detail}.`);
  }

  private async breakOut(silentMs: number): Promise<Hang> {
    const { page } = this.live;
    const afterMs = performance.now() - this.startedAt - silentMs;
    const { frame = page.frame, stack } = await page.link.breakOut();
    if (stack) return { frame, stack, source: await this.sourceOf(stack.filter(isNamed)) };
    const again = await this.options.findHang?.(afterMs);
    return again?.frame === frame && again.stack?.length ? again : { frame };
  }

  private async explainHang({ ms }: Hung): Promise<Outcome> {
    const hang = await this.hang(ms);
    const detail = `The game made no progress for ${ms} ms, ${whereStuck(hang)}.`;
    return { kind: 'hang', frame: hang.frame, detail, source: hang.source };
  }

  /** The first line that is the game's own rather than a library's, if there is one. */
  private async sourceOf(stack: StackFrame[]): Promise<SourceLocation | undefined> {
    let innermost: SourceLocation | undefined;
    for (const frame of stack) {
      const source = await this.stage?.locate(frame);
      innermost ??= source;
      if (source && !source.file.includes('node_modules/')) return source;
    }
    return innermost;
  }
}
