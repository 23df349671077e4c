import type { RunReport } from '../model/results.ts';
import type { Routine } from '../model/routine.ts';
import { byPlayingAgain } from '../run/play/find-hang.ts';
import { type PlayOptions, playRoutine } from '../run/play/play-routine.ts';
import type { GamePage } from '../run/session/game-page.ts';
import { Journal } from '../run/session/journal.ts';
import { Session } from '../run/session/session.ts';
import { outputFolder } from '../run/suite/output-folder.ts';
import { HarnessError, messageOf } from '../support/errors.ts';
import { Queue } from '../support/queue.ts';
import { History } from './history.ts';
import type { Call } from './tool.ts';

const STREAMS = ['logs', 'errors', 'events'] as const;

/** What a start was asked for, which a restart asks for again. */
export interface Origin {
  settings: Record<string, unknown>;
  /** The routine file whose settings lie beneath those. */
  routine?: string;
  args?: Record<string, unknown>;
}

export interface StartRequest {
  origin: Origin;
  expect?: Record<string, string>;
}

/** One instance: the game that is running under that name, and what is remembered from one start to the next. */
export class Game {
  readonly queue = new Queue();
  /** The calls that are under way or waiting. */
  calls = 0;
  /** The newest start. It stays after the game has stopped, for its journal. */
  session: Session | undefined;
  history = new History();
  origin: Origin = { settings: {} };
  /** The files that the newest start expected. */
  expected: string[] = [];
  reportPath: string | undefined;
  /** How many entries earlier starts had. Cursors go on counting, so that an old one never points into a new game. */
  readonly earlier = { logs: 0, errors: 0, events: 0 };
  private stoppedBecause: string | undefined = 'it has not been started';

  constructor(readonly name: string) {}

  get isRunning(): boolean {
    return this.stoppedBecause === undefined && !this.session?.page?.isDead;
  }

  get isAttached(): boolean {
    return this.session?.routine.settings.game.kind === 'attach';
  }

  get journal(): Journal {
    return this.session?.journal ?? new Journal([]);
  }

  /** The running game, or an error that says why there is none. */
  get live(): { session: Session; page: GamePage } {
    const { session } = this;
    if (!this.isRunning || !session?.page) throw this.notRunning();
    // What is done with it from here on cannot be played again to find a hang.
    session.page.tab.debugger.turnOn().catch(() => undefined);
    return { session, page: session.page };
  }

  get whyStopped(): string {
    return this.stoppedBecause ?? 'it crashed or hung, or its browser was closed';
  }

  /** The journal of the newest start, running or not, with all that the page has to tell. */
  async newestJournal(): Promise<Journal> {
    if (!this.session) throw this.notRunning();
    // Any answer of the probe brings its mail along.
    if (this.isRunning) await this.live.page.call('nonce');
    return this.journal;
  }

  /** Starts the game afresh and plays the routine, leaving it frozen on the last frame. */
  async start(
    routine: Routine,
    { origin, expect }: StartRequest,
    options: PlayOptions,
    call: Call,
  ): Promise<RunReport> {
    call.games.requireRoomFor(this);
    if (this.isAttached) await this.stop();
    const place = { expect, outDir: outputFolder(call.root, call.root), runDir: options.runDir, signal: call.signal };
    const findHang = byPlayingAgain(call.games.rig, routine, place);
    const session = new Session(call.games.rig, routine, { ...place, findHang });
    const report = await playRoutine(session, routine, {
      signal: call.signal,
      onProgress: call.onProgress,
      ...options,
    });
    // A start that the barrier or the build refused has started nothing, and the game that was running still is.
    if (!session.stage) return report;

    await this.stop();
    for (const stream of STREAMS) this.earlier[stream] += this.journal[stream].total;
    this.session = session;
    this.history = new History();
    this.origin = origin;
    this.expected = Object.keys(expect ?? {});
    this.reportPath = undefined;
    this.stoppedBecause = undefined;
    await this.takeNote(routine, report, 0);
    return report;
  }

  /** Plays on from where the running game stands. An edit since its start makes the answer stale, not void. */
  async resume(routine: Routine, options: PlayOptions, call: Call): Promise<RunReport> {
    const { session, page } = this.live;
    await page.call('reportSpawns');
    if (routine.steps.length > 0) await session.live.input.letGo();
    const from = page.frame;
    const { signal, onProgress } = call;
    const report = await playRoutine(session, routine, {
      ...options,
      signal,
      onProgress,
      finalPicture: false,
      mayBeStale: true,
    });
    await this.takeNote(routine, report, from);
    return report;
  }

  async stop(because = 'it was stopped'): Promise<void> {
    this.stoppedBecause = because;
    const closing = this.session?.close().catch(() => undefined);
    // Only an attached page is needed again, so nothing else is waited for.
    if (this.isAttached) await closing;
  }

  /** Gives what a call ran into outside a run, such as a hang, a message of its own. */
  async rethrow(error: unknown): Promise<never> {
    const outcome = error instanceof HarnessError ? undefined : await this.session?.explain(error);
    if (this.session?.page?.isDead && !this.stoppedBecause) await this.stop(outcome?.detail ?? messageOf(error));
    throw outcome ? new HarnessError('not_running', `${outcome.detail} Call play_restart.`) : error;
  }

  private notRunning(): HarnessError {
    const message = `No game is running as "${this.name}": ${this.whyStopped}. Call play_start or game_run.`;
    return new HarnessError('not_running', message);
  }

  private async takeNote(routine: Routine, { result }: RunReport, fromFrame: number): Promise<void> {
    const { page, isStarted } = this.session as Session;
    if (page && isStarted && !page.isDead) this.history.add(routine, result.steps, fromFrame, page.frame);
    else await this.stop(`its last run ended with ${result.verdict}`);
  }
}
