import type { Point } from '../../model/geometry.ts';
import type { Glance } from '../../model/monkey.ts';
import type { Place, Target } from '../../model/places.ts';
import type { Player } from '../../model/player.ts';
import type { Step } from '../../model/routine.ts';
import { giveCommand } from '../command.ts';

/** A step in long form, as it would be written: without its defaults. */
export type WrittenStep = Step & Place & { frames?: number; [field: string]: unknown };

/** One thing that the monkey did. Its steps are ordinary ones, so a list of moves is a routine. */
export interface Move {
  steps: WrittenStep[];
  /** How long it took. */
  frames: number;
  /** The engine's pause after a run of input came after it, and a routine needs `wait: 0f` to have that too. */
  pauses?: boolean;
  /** What a tap at a point landed on. */
  named?: Target;
  /** Whether something changed that does not change all the time. */
  mattered?: boolean;
  /** The state that it led to, or that it started from. */
  from?: string;
  to?: string;
}

export const waitFor = (frames: number): WrittenStep => ({ type: 'wait', frames });

/** The game went to another origin, where the monkey has no business. */
export class LeftTheGame extends Error {}

/** Plays moves, and keeps the trail of those that were played. */
export class Walk {
  /** The game as the last move left it. */
  seen!: Glance;
  private origin: string | undefined;

  constructor(
    readonly player: Player,
    readonly trail: Move[] = [],
  ) {}

  async look(): Promise<Glance> {
    this.seen = await this.player.probe('glance');
    this.origin ??= this.seen.origin;
    if (this.seen.origin !== this.origin) throw new LeftTheGame(`the game went to ${this.seen.origin}`);
    return this.seen;
  }

  /** Gives nothing, and changes nothing, when the move cannot be made now. */
  async make(steps: WrittenStep[], named?: Target): Promise<Move | undefined> {
    const { player, trail } = this;
    const [first] = steps;
    if (!first || !(await this.isPossible(first))) return undefined;
    const { afterInputMs } = player.conventions;
    const from = player.frame;
    // It goes on the trail first, since it may be the one that ends the run.
    const move: Move = { steps, named, frames: 0, pauses: afterInputMs > 0 && first.type !== 'wait' };
    trail.push(move);
    try {
      if (first.type !== 'command') await player.improvise(steps);
      else if (await this.command(first))
        await player.improvise([waitFor(1), { type: 'wait', ms: afterInputMs } as WrittenStep]);
      else return void trail.pop();
    } finally {
      move.frames = player.frame - from;
    }
    await this.look();
    return move;
  }

  /** The name by which a routine could tap what a step aims at by its point. */
  async nameOf(step: WrittenStep): Promise<Target | undefined> {
    const point = step.type === 'tap' && step.x !== undefined ? await this.landingOf(step) : null;
    return point ? (await this.player.probe('targetAt', point))?.place : undefined;
  }

  private async isPossible(step: WrittenStep): Promise<boolean> {
    if (step.type === 'key') return step.code !== 'Enter' || !this.seen.focusLeadsAway;
    return step.type !== 'tap' && step.type !== 'drag' ? true : (await this.landingOf(step)) !== null;
  }

  private landingOf({ target, selector, index, x, y, space }: Place): Promise<Point | null> {
    return this.player.probe('landingOf', { target, selector, index, x, y, space });
  }

  /** As a step, a command that the game refuses would fail the run. */
  private async command({ name }: WrittenStep): Promise<boolean> {
    return 'done' in (await giveCommand(this.player, String(name)));
  }
}
