import type { Reading } from '../../harness/model/predicates.ts';
import type { GuardStatus, Guards, Stop } from '../../harness/model/probe.ts';
import type { Evaluator } from '../predicates/evaluator.ts';
import { readSafely } from '../predicates/logic.ts';
import type { Trackers } from './trackers.ts';

/** A routine's `until` and `fail`, and how they have fared. Plain data, to outlive a document. */
export interface ScopeRecord {
  guards: Guards;
  until: { metAt?: number; detail?: string; alwaysHeld: boolean; held: boolean }[];
  everRead: boolean[];
}

export function newScope(guards: Guards): ScopeRecord {
  return {
    guards,
    // Counting it as held before the first frame keeps that frame from meeting it.
    until: guards.until.map(() => ({ alwaysHeld: true, held: true })),
    everRead: guards.fail.map(() => false),
  };
}

export function readNow(evaluator: Evaluator): Reading {
  const { holds, detail } = readSafely(evaluator);
  return { holds, detail: detail() };
}

/** Judges one routine's `until` and `fail` on every frame. */
export class GuardScope {
  private readonly until: Evaluator[];
  private readonly fail: Evaluator[];

  constructor(
    readonly record: ScopeRecord,
    trackers: Trackers,
  ) {
    this.until = record.guards.until.map((predicate) => trackers.get(predicate));
    this.fail = record.guards.fail.map((predicate) => trackers.get(predicate));
  }

  get isMet(): boolean {
    return this.record.until.some((until) => until.metAt !== undefined);
  }

  /** Those that are still read on every frame. */
  get active(): Evaluator[] {
    return this.isMet ? this.fail : [...this.fail, ...this.until];
  }

  judgeFail(scope: number): Stop | undefined {
    for (let index = 0; index < this.fail.length; index++) {
      const { holds, detail } = readSafely(this.fail[index] as Evaluator);
      if (holds !== null) this.record.everRead[index] = true;
      if (holds) return { why: 'fail', scope, index, detail: detail() };
    }
    return undefined;
  }

  judgeUntil(frame: number): void {
    if (this.isMet) return;
    this.record.until.forEach((until, index) => {
      const { holds, detail } = readSafely(this.until[index] as Evaluator);
      if (holds && !until.held) Object.assign(until, { metAt: frame, detail: detail() });
      until.held = holds === true;
      until.alwaysHeld &&= until.held;
    });
  }

  status(): GuardStatus {
    const { until, everRead } = this.record;
    return {
      until: until.map(({ metAt, alwaysHeld, detail }, index) => ({
        metAt,
        alwaysHeld,
        reading: detail === undefined ? readNow(this.until[index] as Evaluator) : { holds: true, detail },
      })),
      fail: this.fail.map((evaluator, index) => {
        // Putting a reading into words can take a look at every node.
        const { holds, detail } = readSafely(evaluator);
        return { everRead: everRead[index] === true, unreadable: holds === null ? detail() : undefined };
      }),
    };
  }
}
