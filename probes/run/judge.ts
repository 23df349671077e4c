import type { Guards, Plan, Stop } from '../../harness/model/probe.ts';
import type { Series } from '../../harness/model/results.ts';
import { type Evaluator, Misuse } from '../predicates/evaluator.ts';
import type { Outbox } from '../realm/outbox.ts';
import { GuardScope, newScope, type ScopeRecord } from './guards.ts';
import { Tracer } from './trace.ts';
import { type Memories, type Surroundings, Trackers } from './trackers.ts';
import { sample } from './watch.ts';

/** Everything that a run has noted. Plain data, to outlive a document. */
export interface RunRecord {
  plan: Plan;
  memories: Memories;
  scopes: ScopeRecord[];
  watch: Record<string, Series>;
  /** The count of errors when the run began. */
  errorsBefore: number;
  /** A `fail` that held as the game left its last document. */
  failedAtParting?: Stop;
}

export function newRecord(plan: Plan, errorsBefore: number): RunRecord {
  return { plan, memories: {}, scopes: [], watch: {}, errorsBefore };
}

/** Looks at the game after each frame of one run. */
export class Judge {
  readonly trackers: Trackers;
  private readonly scopes: GuardScope[];
  private readonly tracer: Tracer | undefined;
  private looksAtScreen = false;

  constructor(
    readonly record: RunRecord,
    private readonly around: Surroundings & { outbox: Outbox },
  ) {
    this.tracer = record.plan.traced ? new Tracer(around.view) : undefined;
    this.trackers = new Trackers(around, record.memories);
    for (const predicate of record.plan.predicates) this.trackers.get(predicate);
    this.scopes = record.scopes.map((scope) => new GuardScope(scope, this.trackers));
    this.scopesChanged();
  }

  get innermost(): GuardScope | undefined {
    return this.scopes.at(-1);
  }

  arm(guards: Guards): void {
    const scope = newScope(guards);
    this.record.scopes.push(scope);
    this.scopes.push(new GuardScope(scope, this.trackers));
    this.scopesChanged();
  }

  disarm(): void {
    this.record.scopes.pop();
    this.scopes.pop();
    this.scopesChanged();
  }

  /** What has to be awaited before this frame can be judged, if anything. */
  prepare(): Promise<void> | undefined {
    return this.looksAtScreen ? prepareAll(this.scopes.flatMap((scope) => scope.active)) : undefined;
  }

  /** Notes what is tracked and watched on this frame. */
  observe(): void {
    const { watch, plan } = this.record;
    this.trackers.track();
    for (const { js } of plan.watch) sample(watch, js, this.around.view, plan.args);
    const changes = this.tracer?.changes(watch);
    if (changes?.length) this.around.outbox.post({ type: 'trace', changes });
  }

  judgeFail(): Stop | undefined {
    if (this.record.failedAtParting) return this.record.failedAtParting;
    for (let index = 0; index < this.scopes.length; index++) {
      const stop = this.scopes[index]?.judgeFail(index);
      if (stop) return stop;
    }
    return undefined;
  }

  /** `fail` beats `until` on the same frame. */
  judgeFrame(): Stop | undefined {
    this.observe();
    const stop = this.judgeFail();
    if (!stop) for (const scope of this.scopes) scope.judgeUntil(this.around.view.frame);
    return stop;
  }

  /** An input's handler may change the game and leave the page, with no frame between for `fail` to be judged on. */
  judgeParting(): void {
    const { view, aside } = this.around;
    try {
      aside(() => {
        view.refresh();
        this.record.failedAtParting = this.judgeFail();
      });
    } catch (error) {
      // The next document meets the same mistake, and can report it.
      if (!(error instanceof Misuse)) throw error;
    }
  }

  private scopesChanged(): void {
    this.looksAtScreen = this.scopes.some((scope) => scope.active.some((evaluator) => evaluator.prepare));
  }
}

async function prepareAll(evaluators: Evaluator[]): Promise<void> {
  for (const evaluator of evaluators) await evaluator.prepare?.();
}
