import type { GameEvent } from '../../harness/model/journal.ts';
import type { Json } from '../../harness/model/json.ts';
import type { PredicateKind } from '../../harness/model/predicates.ts';
import type { BoundPredicate } from '../../harness/model/probe.ts';
import type { Args } from '../../harness/model/routine.ts';
import { type Evaluator, type EvaluatorFactory, Misuse, type World } from '../predicates/evaluator.ts';
import { EVALUATORS } from '../predicates/index.ts';
import type { GameView } from './game-view.ts';
import { toJson } from './plain.ts';
import type { Screen } from './screen.ts';

/** What each predicate remembers, by its key. */
export type Memories = Record<string, Record<string, Json | undefined>>;

export interface Surroundings {
  view: GameView;
  screen: Screen;
  newErrors(): number;
  aside<T>(look: () => T): T;
}

/** The evaluators of one run: one for each distinct predicate, kept informed from frame 0. */
export class Trackers {
  private readonly byKey = new Map<string, Evaluator>();
  private readonly tracking: Evaluator[] = [];
  private readonly listening: Evaluator[] = [];
  private unstarted: Evaluator[] = [];

  constructor(
    private readonly around: Surroundings,
    readonly memories: Memories = {},
  ) {}

  get({ predicate, args }: BoundPredicate): Evaluator {
    const key = toJson([predicate, args]);
    const known = this.byKey.get(key);
    if (known) return known;

    const remembered = this.memories[key];
    const memory = remembered ?? {};
    this.memories[key] = memory;
    const factory = EVALUATORS[predicate.kind] as EvaluatorFactory<PredicateKind>;
    const evaluator = factory(predicate as never, this.worldFor(args), memory);
    this.byKey.set(key, evaluator);
    if (!remembered && evaluator.start) this.unstarted.push(evaluator);
    if (evaluator.track) this.tracking.push(evaluator);
    if (evaluator.hear || evaluator.hearLog) this.listening.push(evaluator);
    return evaluator;
  }

  /** Takes the first readings of the predicates that are new since the last call. */
  async startNew(): Promise<void> {
    const { unstarted } = this;
    this.unstarted = [];
    for (const evaluator of unstarted) {
      await evaluator.prepare?.();
      this.around.aside(() => quietly(() => evaluator.start?.()));
    }
  }

  track(): void {
    for (const evaluator of this.tracking) quietly(() => evaluator.track?.());
  }

  hear(event: GameEvent): void {
    for (const evaluator of this.listening) evaluator.hear?.(event);
  }

  hearLog(text: string): void {
    for (const evaluator of this.listening) evaluator.hearLog?.(text);
  }

  private worldFor(args: Args): World {
    const { view, screen, newErrors } = this.around;
    return {
      scene: view.scene,
      screen,
      get frame() {
        return view.frame;
      },
      get newErrors() {
        return newErrors();
      },
      state: () => view.state(),
      evaluate: (js) => view.expressions.evaluate(js, args),
      evaluatorOf: (predicate) => this.get({ predicate, args }),
    };
  }
}

/** What cannot be noted now shows later, as an unreadable predicate. */
function quietly(note: () => void): void {
  try {
    note();
  } catch (error) {
    if (error instanceof Misuse) throw error;
  }
}
