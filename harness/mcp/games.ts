import { Rig, type RigOptions } from '../run/rig.ts';
import { HarnessError } from '../support/errors.ts';
import { Game } from './game.ts';

const MOST_GAMES = 8;

export interface GamesOptions extends RigOptions {
  /** A game that no call has named for this long is closed, and so is the browser when no call has come at all. */
  idleMs: number;
}

/** The instances of one client, and the warm browser and servers that they share. */
export class Games {
  rig: Rig;
  private readonly byName = new Map<string, Game>();
  private readonly idleTimers = new Map<string, NodeJS.Timeout>();
  private rigTimer: NodeJS.Timeout | undefined;

  constructor(private readonly options: GamesOptions) {
    this.rig = new Rig(options);
  }

  get running(): Game[] {
    return [...this.byName.values()].filter((game) => game.isRunning);
  }

  /** Gives `work` the instance of that name; when `queued`, after its earlier calls have ended. */
  async use<T>(name: string, queued: boolean, work: (game: Game) => Promise<T>): Promise<T> {
    const game = this.byName.get(name) ?? new Game(name);
    this.byName.set(name, game);
    game.calls++;
    try {
      return await (queued ? game.queue.run(() => work(game)) : work(game));
    } finally {
      game.calls--;
      this.watchIdle(game);
    }
  }

  /** Refuses to start one game too many. */
  requireRoomFor(game: Game): void {
    const others = this.running.filter((each) => each !== game).map(({ name }) => name);
    if (others.length < MOST_GAMES) return;
    throw new HarnessError(
      'limit',
      `The limit is ${MOST_GAMES} games at once. Call play_stop for one of ${others.join(', ')}.`,
    );
  }

  /** Makes a blank page ready for the next start. */
  warm(): void {
    this.rig.warm();
    this.watchRig();
  }

  async close(): Promise<void> {
    for (const timer of [this.rigTimer, ...this.idleTimers.values()]) clearTimeout(timer);
    const games = [...this.byName.values()];
    // An attached page has to be given back. Our own go with their browser.
    await Promise.allSettled(games.filter((game) => game.isAttached).map((game) => game.queue.run(() => game.stop())));
    await this.rig.close();
    await Promise.allSettled(games.map((game) => game.queue.run(() => game.stop())));
  }

  private watchIdle(game: Game): void {
    const { idleMs } = this.options;
    const close = (): void => {
      this.idleTimers.delete(game.name);
      if (game.calls > 0) return;
      if (game.isRunning) void game.queue.run(() => game.stop(`it was closed after ${idleMs / 1000} s without a call`));
      else this.byName.delete(game.name);
    };
    clearTimeout(this.idleTimers.get(game.name));
    this.idleTimers.set(game.name, setTimeout(close, idleMs).unref());
    this.watchRig();
  }

  private watchRig(): void {
    const close = async (): Promise<void> => {
      const games = [...this.byName.values()];
      if (games.some((game) => game.calls > 0)) return;
      const { rig } = this;
      this.rig = new Rig(this.options);
      await Promise.allSettled(games.map((game) => game.queue.run(async () => {})));
      await rig.close();
    };
    clearTimeout(this.rigTimer);
    this.rigTimer = setTimeout(() => void close().catch(() => undefined), this.options.idleMs).unref();
  }
}
