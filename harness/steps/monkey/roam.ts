import type { Player } from '../../model/player.ts';
import { HarnessError } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';
import { framesIn, framesOf } from '../fields.ts';
import type { MonkeyStep } from '../monkey.ts';
import { type Action, actionsFor, WAIT } from './actions.ts';
import type { Explorer, Situation } from './explorer.ts';
import { diagnose, failAsLocked } from './soft-lock.ts';
import { LeftTheGame, type Move, type Walk, waitFor } from './walk.ts';

const DEFAULT_MS = 60_000;
/** Long enough for a clock of whole seconds to tick. */
const FIRST_LOOK_MS = 1100;
/** How many presses in vain it takes to suspect a soft lock. Each false suspicion doubles that. */
const FIRST_PATIENCE = 40;
const MOST_PATIENCE = 320;
/** At its end it has less, so that a lock does not pass for want of time. */
const LAST_PATIENCE = 6;
/** A game that is stuck may still answer to a resize or a command. */
const BY_HAND = new Set(['key', 'keys', 'tap', 'drag', 'scroll']);

function nothingToPress(why: string): HarnessError {
  return new HarnessError('nothing_to_press', `The monkey tested nothing: ${why}.`);
}

/** One monkey step's play. */
export class Roam {
  private readonly player: Player;
  private readonly frames: number;
  private readonly lastFrame: number;
  private firstPicture: Uint8Array | undefined;
  private hasBegun = false;
  private presses = 0;
  private pressesInVain = 0;
  private patience = FIRST_PATIENCE;

  constructor(
    private readonly step: MonkeyStep,
    private readonly walk: Walk,
    private readonly explorer: Explorer,
    /** The routine's own checks may read what the monkey cannot see. */
    private readonly hasOtherJudge: boolean,
  ) {
    this.player = walk.player;
    this.frames = framesOf(step, this.player.routine.settings.fps) ?? this.framesIn(DEFAULT_MS);
    this.lastFrame = this.player.frame + this.frames;
  }

  async play(): Promise<void> {
    const { player, explorer, step } = this;
    const early = await this.roam().catch((error) => {
      if (error instanceof LeftTheGame) return error.message;
      throw error;
    });
    if (this.presses === 0) {
      const isNamed = step.keys ?? step.targets ?? step.commands;
      const why = isNamed
        ? 'none of the input that it was given was possible'
        : 'it found no listener, target or command';
      throw nothingToPress(`in ${counted(this.frames, 'frame')} ${why}`);
    }
    const reached = `${counted(explorer.moves, 'move')} reached ${counted(explorer.stateCount, 'state')}`;
    const detail = `${reached} and no fault${early ? `, until ${early}` : ''}`;
    player.note(detail);
    player.passed(`the monkey's ${detail}`);
  }

  /** Gives the reason, if it had to stop early. */
  private async roam(): Promise<string | undefined> {
    const { walk, explorer } = this;
    const { maxMoves = Number.POSITIVE_INFINITY } = this.step;
    if (explorer.moves === 0) await this.takeFirstLook();
    while (this.player.frame < this.lastFrame && this.presses < maxMoves) {
      await this.move();
      if (this.isAtDeadEnd) return `the game ended: ${walk.seen.ending}`;
      const ended = this.pressesInVain >= this.patience ? await this.examine() : undefined;
      if (ended) return ended;
    }
    const isInDoubt = this.pressesInVain >= LAST_PATIENCE || !explorer.sawChange;
    return this.presses > 0 && isInDoubt ? this.examine() : undefined;
  }

  private get isAtDeadEnd(): boolean {
    return this.explorer.deadEnds.has(this.walk.seen.ending ?? '');
  }

  private framesIn(ms: number): number {
    return framesIn(ms, this.player.routine.settings.fps);
  }

  /** Sees what changes by itself, so that it is not put down to the first moves. */
  private async takeFirstLook(): Promise<void> {
    const { walk } = this;
    const before = walk.seen.facts;
    const move = await walk.make([waitFor(Math.ceil(Math.min(this.frames / 8, this.framesIn(FIRST_LOOK_MS))))]);
    if (move) move.mattered = false;
    this.explorer.states.waited(before, walk.seen.facts);
    if (walk.seen.canvas !== 'none') this.firstPicture = await this.player.capture();
  }

  private situation(): Situation {
    const { seen } = this.walk;
    return this.explorer.situationOf(seen.facts, this.player.viewport, [
      ...actionsFor(this.step, seen, this.player),
      WAIT,
    ]);
  }

  private async move(): Promise<void> {
    const { walk, explorer } = this;
    const here = this.situation();
    const before = walk.seen.facts;
    const chosen = explorer.choose(here);
    // One wait could use up a short step.
    const action = chosen === WAIT && !this.hasBegun ? (here.actions[0] as Action) : chosen;
    this.hasBegun = true;
    const move = await this.make(action);
    if (!move) return explorer.learn(here, action, here, false);
    const rest = (this.step.everyFrames ?? 0) - move.frames;
    if (rest > 0) await walk.make([waitFor(rest)]);

    if (action === WAIT) explorer.states.waited(before, walk.seen.facts);
    const next = this.situation();
    const mattered = explorer.states.mattered(before, walk.seen.facts);
    Object.assign(move, { mattered, from: here.key, to: next.key });
    explorer.learn(here, action, next, mattered);
    if (this.isAtDeadEnd) explorer.shun(action);
    explorer.sawChange ||= mattered;
    if (BY_HAND.has(move.steps[0]?.type ?? '')) this.pressesInVain = mattered ? 0 : this.pressesInVain + 1;
  }

  /** A move counts also when it is the one that ends the run. */
  private async make(action: Action): Promise<Move | undefined> {
    const { walk, explorer } = this;
    const movesBefore = walk.trail.length;
    try {
      return await walk.make(action.steps(explorer.dice));
    } catch (error) {
      if (error instanceof LeftTheGame) explorer.shun(action);
      throw error;
    } finally {
      const made = walk.trail.length - movesBefore;
      explorer.moves += made;
      if (action !== WAIT) this.presses += made;
    }
  }

  private async pictureChanged(): Promise<boolean> {
    return this.firstPicture !== undefined && Buffer.compare(this.firstPicture, await this.player.capture()) !== 0;
  }

  /** Finds out why nothing changes. Gives the reason to stop, when the game has ended. */
  private async examine(): Promise<string | undefined> {
    const { walk, explorer, player } = this;
    const movesBefore = walk.trail.length;
    this.pressesInVain = 0;
    this.patience = Math.min(this.patience * 2, MOST_PATIENCE);
    if (this.hasOtherJudge && !explorer.sawChange && !(await this.pictureChanged())) return undefined;
    const { is, detail } = await diagnose(walk, this.step);
    explorer.sawChange ||= is === 'alive' || (await this.pictureChanged());
    if (!explorer.sawChange) throw nothingToPress(`the game never answered to anything: ${detail}`);
    if (is === 'alive') return undefined;
    if (is === 'ended') {
      if (walk.seen.ending) explorer.deadEnds.add(walk.seen.ending);
      return detail;
    }
    // The routine that shows it tries all this by itself.
    walk.trail.length = movesBefore;
    return failAsLocked(detail, player);
  }
}
