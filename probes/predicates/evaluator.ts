import type { GameEvent } from '../../harness/model/journal.ts';
import type { Json } from '../../harness/model/json.ts';
import type { Predicate, PredicateKind, PredicateOf } from '../../harness/model/predicates.ts';
import type { Scene } from '../engines/scene.ts';
import type { Screen } from '../run/screen.ts';

/** A reading whose words are put together only if someone asks: most frames' never are. */
export interface LazyReading {
  holds: boolean | null;
  detail(): string;
}

/** A predicate at work in one run. */
export interface Evaluator {
  /** Throwing makes it unreadable, with the error's message as the reason. */
  read(): LazyReading;
  /** Called once, on frame 0. */
  start?(): void;
  /** Called on every frame from frame 0, whether or not the predicate is read on it. */
  track?(): void;
  /** Called for each event of the run. */
  hear?(event: GameEvent): void;
  /** Called for each console line of the run. */
  hearLog?(text: string): void;
  /** Awaited before `start` and before each `read`, by those that have to look at the screen. */
  prepare?(): Promise<void>;
}

/** What an evaluator may look at. */
export interface World {
  readonly frame: number;
  readonly scene: Scene;
  readonly screen: Screen;
  /** How many errors the run has had. */
  readonly newErrors: number;
  /** The snapshot of this frame. Throws when the game offers none. */
  state(): unknown;
  /** The value of a user's expression on this frame. */
  evaluate(js: string): unknown;
  /** The evaluator of a nested predicate. */
  evaluatorOf(predicate: Predicate): Evaluator;
}

/** `memory` starts empty, and is all that survives a reload or a navigation. */
export type EvaluatorFactory<K extends PredicateKind> = (
  predicate: PredicateOf<K>,
  world: World,
  memory: Record<string, Json | undefined>,
) => Evaluator;

/** A predicate that is wrong in itself, whatever the game does. It ends the run as an error. */
export class Misuse extends Error {}
