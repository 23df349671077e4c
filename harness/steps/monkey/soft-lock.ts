// A menu, a pause screen and a puzzle that waits are still too. What tells a soft lock from them is that no input at
// all gets the game out of it, so before saying so, everything is tried.
import type { Player } from '../../model/player.ts';
import type { Predicate } from '../../model/predicates.ts';
import { counted } from '../../support/words.ts';
import { DIRECTIONS, OTHER_KEYS, point, swipe, USUAL_KEYS } from './actions.ts';
import { distinctSpots } from './spots.ts';
import { changedFacts } from './states.ts';
import { firstChange, type Sample } from './stillness.ts';
import { type Walk, type WrittenStep, waitFor } from './walk.ts';

/** `alive` says what changed, `ended` how the game says so, and `locked` what was tried. */
export interface Diagnosis {
  is: 'alive' | 'ended' | 'locked';
  detail: string;
}

export const SOFT_LOCK = 'soft lock';

/** Long enough for a clock of whole seconds to show itself. */
const IDLE_SECONDS = [0.2, 0.9, 1.1, 1.3];
const LAST_WAIT_SECONDS = 10;
const SETTLING_FRAMES = 30;
const GRID = [10, 30, 50, 70, 90];
/** A picture costs as much as several inputs. */
const INPUTS_A_PICTURE = 12;

export interface LockCheck {
  ending?: Predicate;
  /** Tries only the likeliest input, for a lock that is already known. No routine can state this. */
  isHasty?: boolean;
}

export async function diagnose(walk: Walk, { ending, isHasty = false }: LockCheck): Promise<Diagnosis> {
  await undoMishaps(walk);
  const trial = new Trial(walk, isHasty);
  const change = await trial.findChange();
  if (change) return { is: 'alive', detail: `${change} changed` };
  const said = ending && (await walk.player.read(ending));
  const how = said?.holds ? said.detail : walk.seen.ending;
  return how ? { is: 'ended', detail: `the game ended: ${how}` } : { is: 'locked', detail: trial.summary };
}

export function failAsLocked(detail: string, player: Player): never {
  return player.fail(`${SOFT_LOCK}: ${detail}\nIf the game is meant to end there, say so with \`ending\`.`);
}

/** Nobody plays a game that is hidden, or in a window too small for its buttons. */
async function undoMishaps(walk: Walk): Promise<void> {
  const { viewport, routine } = walk.player;
  const { width, height } = routine.settings.viewport;
  if (walk.seen.hidden) await walk.make([{ type: 'visibility', state: 'visible' }, waitFor(SETTLING_FRAMES)]);
  if (viewport.width === width && viewport.height === height) return;
  await walk.make([{ type: 'resize', viewport: `${width}x${height}` }, waitFor(SETTLING_FRAMES)]);
}

class Trial {
  private readonly samples: Sample[] = [];
  /** What changed with no input. Whether those are clocks shows at the end. */
  private ticking = new Set<string>();
  /** Undefined when the picture has no say. */
  private picture: Uint8Array | undefined;
  private inputs = 0;

  constructor(
    private readonly walk: Walk,
    private readonly isHasty: boolean,
  ) {}

  get summary(): string {
    const frames = this.walk.player.frame - (this.samples[0] as Sample).frame;
    return `nothing changed in ${counted(this.inputs, 'input')} over ${counted(frames, 'frame')}`;
  }

  /** Names the first thing to change. */
  async findChange(): Promise<string | undefined> {
    const unprompted = await this.watch();
    if (unprompted) return unprompted;
    for await (const batch of this.batches()) {
      for (const step of batch) {
        if ((await this.walk.make([step])) && step.type !== 'wait') this.inputs++;
        const change = this.sample().find((name) => !this.ticking.has(name));
        if (change) return change;
      }
      if (await this.pictureChanged()) return 'the picture';
    }
    return firstChange(this.samples);
  }

  /** Watches the game with no input. */
  private async watch(): Promise<string | undefined> {
    const { walk } = this;
    const { canvas } = walk.seen;
    this.sample();
    if (canvas === 'undescribed' || (canvas === 'described' && !this.isHasty))
      this.picture = await walk.player.capture();
    for (const seconds of IDLE_SECONDS) {
      await walk.make([this.wait(seconds)]);
      this.ticking = new Set([...this.ticking, ...this.sample()]);
      if (!(await this.pictureChanged())) continue;
      // Behind a picture that moves by itself anything may be going on, unless the game says what it holds.
      if (canvas !== 'described') return 'the picture';
      this.picture = undefined;
    }
    return firstChange(this.samples);
  }

  /** The likeliest go first and alone, since a step to the left would hide a step to the right from the picture. */
  private async *batches(): AsyncGenerator<WrittenStep[]> {
    const { player, seen } = this.walk;
    const key = (code: string): WrittenStep => ({ type: 'key', code });
    const tap = (place: object): WrittenStep => ({ type: 'tap', ...place });
    const { frames } = this.wait(2);
    yield* inBatches(seen.targets.map(tap), 4);
    if (seen.hears.keys) yield* inBatches(USUAL_KEYS.map(key), 2);
    if (seen.hears.pointer) yield [tap(point(50, 50))];
    if (this.isHasty) return;

    if (seen.hears.keys) {
      yield* inBatches(OTHER_KEYS.map(key));
      yield ['Space', 'Enter', 'ArrowRight'].map((code) => ({ ...key(code), frames }));
    }
    if (seen.hears.pointer) {
      const directions = Object.values(DIRECTIONS);
      yield* inBatches(
        directions.map((direction) => swipe(50, 50, direction, 30)),
        2,
      );
      const spots = distinctSpots(await player.capture(), player.viewport);
      yield* inBatches(spots.map((spot) => tap({ ...spot, space: 'page' })));
      yield* inBatches(GRID.flatMap((y) => GRID.map((x) => tap(point(x, y)))));
      yield* inBatches(seen.targets.map((target) => ({ type: 'drag', ...target, to: point(50, 50), frames: 4 })));
      yield [{ ...tap(point(50, 50)), frames }];
    }
    if (seen.hears.wheel && !player.viewport.touch) yield [{ type: 'scroll', dy: 300 }];
    yield [this.wait(LAST_WAIT_SECONDS)];
  }

  private wait(seconds: number): WrittenStep {
    return waitFor(Math.ceil(seconds * this.walk.player.routine.settings.fps));
  }

  /** Gives the facts that differ from the first sample's. */
  private sample(): string[] {
    const { player, seen } = this.walk;
    this.samples.push({ frame: player.frame, facts: seen.facts });
    return changedFacts((this.samples[0] as Sample).facts, seen.facts);
  }

  private async pictureChanged(): Promise<boolean> {
    return this.picture !== undefined && Buffer.compare(this.picture, await this.walk.player.capture()) !== 0;
  }
}

function* inBatches(steps: WrittenStep[], size = INPUTS_A_PICTURE): Generator<WrittenStep[]> {
  for (let start = 0; start < steps.length; start += size) yield steps.slice(start, start + size);
}
