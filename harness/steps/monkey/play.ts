import type { Player } from '../../model/player.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';
import { framesOf } from '../fields.ts';
import { type MonkeyStep, NON_FINITE } from '../monkey.ts';
import { actionsFor, WAIT } from './actions.ts';
import { Explorer, type Spot } from './explorer.ts';
import { type Diagnosis, diagnose, type LockCheck } from './soft-lock.ts';
import { firstChange, type Sample } from './stillness.ts';
import { LeftTheGame, type Move, Walk, type Written, waitFor } from './walk.ts';

const DEFAULT_MS = 60_000;
/** How many moves that change nothing it takes to suspect a soft lock. Each false suspicion doubles that. */
const FIRST_PATIENCE = 40;
const MOST_PATIENCE = 320;
export const SOFT_LOCK = 'soft lock';

/** What whoever runs a monkey may hand it, and get back. No routine can state this. */
export interface Notebook {
  /** Filled with the moves that were made. */
  trail: Move[];
  /** What earlier rounds have learnt. */
  explorer?: Explorer;
  /** Moves to make in place of its own, leaving out those that cannot be made. */
  replay?: Move[];
  /** What goes wrong before or after its step is not the monkey's find. */
  status?: 'playing' | 'finished';
}

/** A symbol, so that it is never written out with its step. */
export const NOTEBOOK = Symbol('notebook');
export type NotedStep = MonkeyStep & { [NOTEBOOK]?: Notebook };

export async function playMonkey(step: NotedStep, player: Player): Promise<void> {
  const notebook = step[NOTEBOOK] ?? { trail: [] };
  const walk = new Walk(player, notebook.trail);
  const { replay, explorer = new Explorer(step.seed ?? player.routine.settings.seed) } = notebook;
  Object.assign(notebook, { explorer, status: 'playing' });
  await player.guarded(NON_FINITE, async () => {
    await walk.look();
    if (replay) for (const { steps } of replay) await walk.make(steps, await walk.nameOf(steps[0] as Written));
    else await new Roam(step, walk, explorer).play();
  });
  notebook.status = 'finished';
}

export async function requireResponse(check: LockCheck, player: Player): Promise<void> {
  const walk = new Walk(player);
  await walk.look();
  const { is, detail } = await diagnose(walk, check).catch((error): Diagnosis => {
    if (error instanceof LeftTheGame) return { is: 'alive', detail: error.message };
    throw error;
  });
  if (is === 'locked') failAsLocked(detail, player);
  player.note(detail);
}

function failAsLocked(detail: string, player: Player): never {
  return player.fail(`${SOFT_LOCK}: ${detail}\nIf the game is meant to end there, say so with \`ending\`.`);
}

function nothingToPress(why: string): HarnessError {
  return new HarnessError('nothing_to_press', `The monkey tested nothing: ${why}.`);
}

/** One monkey step's play. */
class Roam {
  private readonly player: Player;
  private readonly lastFrame: number;
  private readonly frames: number;
  /** The game after each move since it was last examined. */
  private lull: Sample[] = [];
  private patience = FIRST_PATIENCE;
  private presses = 0;

  constructor(
    private readonly step: MonkeyStep,
    private readonly walk: Walk,
    private readonly explorer: Explorer,
  ) {
    this.player = walk.player;
    const { fps } = this.player.routine.settings;
    this.frames = framesOf(step, fps) ?? framesOf({ ms: DEFAULT_MS }, fps) ?? 0;
    this.lastFrame = this.player.frame + this.frames;
  }

  async play(): Promise<void> {
    const { player, explorer } = this;
    const early = await this.roam().catch((error) => {
      if (error instanceof LeftTheGame) return error.message;
      throw error;
    });
    if (this.presses === 0) {
      const named = this.step.keys ?? this.step.targets ?? this.step.commands;
      const why = named ? 'none of the input that it was given' : 'no input listener, no target and no command';
      throw nothingToPress(`in ${counted(this.frames, 'frame')} it found ${why}${named ? ' possible' : ''}`);
    }
    const reached = `${counted(explorer.moves, 'move')} reached ${counted(explorer.stateCount, 'state')}`;
    const detail = `${reached} and no fault${early ? `, until ${early}` : ''}`;
    player.note(detail);
    player.passed(`the monkey's ${detail}`);
  }

  /** Gives the reason, if it had to stop early. */
  private async roam(): Promise<string | undefined> {
    const { maxMoves = Number.POSITIVE_INFINITY } = this.step;
    if (this.explorer.moves === 0) await this.watch();
    let here = this.spot();
    while (this.player.frame < this.lastFrame && this.presses < maxMoves) {
      here = await this.move(here);
      const { ending } = this.walk.seen;
      if (ending && this.explorer.deadEnds.has(ending)) return `the game ended: ${ending}`;
      if (this.lull.length < this.patience) continue;
      const ended = await this.examine();
      if (ended) return ended;
      here = this.spot();
    }
    // A lock that came in the last moves must not pass for want of time.
    return this.presses > 0 ? this.examine() : undefined;
  }

  /** A first look at what changes by itself, so that it is not put down to the first moves. */
  private async watch(): Promise<void> {
    const before = this.walk.seen.facts;
    const move = await this.walk.make([
      waitFor(Math.min(this.frames, Math.ceil(1.1 * this.player.routine.settings.fps))),
    ]);
    if (move) move.mattered = false;
    this.explorer.states.waited(before, this.walk.seen.facts);
  }

  private spot(): Spot {
    const { seen } = this.walk;
    return this.explorer.spotOf(seen.facts, this.player.viewport, [...actionsFor(this.step, seen, this.player), WAIT]);
  }

  private async move(here: Spot): Promise<Spot> {
    const { walk, explorer, player } = this;
    const before = walk.seen.facts;
    const action = explorer.choose(here);
    const making = walk.make(action.steps(explorer.dice));
    const move = await making.catch((error) => {
      if (error instanceof LeftTheGame) explorer.shun(action);
      this.count(action !== WAIT);
      throw error;
    });
    if (!move) {
      explorer.learn(here, action, here, false);
      return here;
    }
    this.count(action !== WAIT);
    const rest = (this.step.everyFrames ?? 0) - move.frames;
    if (rest > 0) await walk.make([waitFor(rest)]);

    const next = this.spot();
    const { facts } = walk.seen;
    if (action === WAIT) explorer.states.waited(before, facts);
    if (walk.seen.ending && explorer.deadEnds.has(walk.seen.ending)) explorer.shun(action);
    const mattered = explorer.states.mattered(before, facts);
    Object.assign(move, { mattered, from: here.key, to: next.key });
    explorer.learn(here, action, next, mattered);
    this.lull.push({ frame: player.frame, facts });
    if (mattered) explorer.sawChange = true;
    return next;
  }

  private count(isPress: boolean): void {
    this.explorer.moves++;
    if (isPress) this.presses++;
  }

  /** If nothing has changed for a while, finds out why. Gives the reason to stop, when the game has ended. */
  private async examine(): Promise<string | undefined> {
    const { walk, explorer, lull } = this;
    this.lull = [];
    if (this.presses === 0) return undefined;
    if (firstChange(lull.slice(lull.length < this.patience ? -8 : lull.length / 2))) {
      explorer.sawChange = true;
      return undefined;
    }
    const movesBefore = walk.trail.length;
    const { is, detail } = await diagnose(walk, this.step);
    if (is === 'alive') {
      explorer.sawChange = true;
      this.patience = Math.min(this.patience * 2, MOST_PATIENCE);
      return undefined;
    }
    if (!explorer.sawChange) throw nothingToPress(`the game never answered to anything, and ${detail}`);
    if (is === 'ended') {
      if (walk.seen.ending) explorer.deadEnds.add(walk.seen.ending);
      return detail;
    }
    // The routine that shows it tries all this by itself.
    walk.trail.length = movesBefore;
    return failAsLocked(detail, this.player);
  }
}
