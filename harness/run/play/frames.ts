import { LIMITS } from '../../model/limits.ts';
import type { Goal, Progress } from '../../model/probe.ts';
import type { OutcomeKind } from '../../model/results.ts';
import type { Args, Check } from '../../model/routine.ts';
import { describePredicate } from '../../predicates/describe.ts';
import { HarnessError, runCancelled } from '../../support/errors.ts';
import { counted } from '../../support/words.ts';
import { GameErred, RunFailed } from '../session/ending.ts';
import type { GamePage } from '../session/game-page.ts';
import type { Evidence } from './evidence.ts';
import { bind } from './plan.ts';

/** The `until` and `fail` of one routine, and the arguments that they read. */
export interface Scope {
  args: Args;
  until: Check[];
  fail: Check[];
}

/** Lets a run's frames pass under its guards, and ends the run when they stop for a reason that ends it. */
export class Frames {
  /** The routine's, then those of the routines that it is in the middle of calling. */
  private readonly scopes: Scope[] = [];

  constructor(
    private readonly page: GamePage,
    private readonly evidence: Evidence,
  ) {}

  /** Those of the routine that is being played. */
  get args(): Args {
    return this.scopes.at(-1)?.args ?? {};
  }

  /** Starts to judge a scope, on this frame first. If one of its `fail` holds already, the run ends as `ifHeld`. */
  async arm(scope: Scope, ifHeld: 'precondition-already-met' | 'fail'): Promise<void> {
    const bound = (checks: Check[]) => checks.map(({ predicate }) => bind(predicate, scope.args));
    this.scopes.push(scope);
    const armed = await this.page.call('arm', { until: bound(scope.until), fail: bound(scope.fail) });
    if (ifHeld !== 'fail' && armed.why === 'fail' && armed.scope === this.scopes.length - 1) {
      this.endAtGuard(armed, ifHeld, ' holds before anything is played');
    }
    this.check(armed);
  }

  async disarm(): Promise<void> {
    await this.page.call('disarm');
    this.scopes.pop();
  }

  /** Lets the last input take effect, with no time passing. */
  async rest(): Promise<void> {
    while (this.check(await this.page.call('rest')).why === 'leaving');
  }

  /** Lets frames pass towards a goal, across navigations, stopping for the frames that are to be pictured. */
  async pursue(goal: Goal, lastFrame: number): Promise<Progress> {
    const { page, evidence } = this;
    if (lastFrame > LIMITS.frames && goal.kind === 'frames') throw tooManyFrames();
    for (;;) {
      const film = evidence.nextFilmFrame();
      const progress = await page.call('advance', goal, Math.min(lastFrame, film, LIMITS.frames));
      if (progress.frame >= film) await evidence.film(progress.frame, await page.capture());
      this.check(progress);
      const stoppedShort = progress.why === 'last-frame' && progress.frame < lastFrame;
      if (stoppedShort && progress.frame >= LIMITS.frames) throw tooManyFrames();
      if (!stoppedShort && progress.why !== 'leaving') return progress;
    }
  }

  private check(progress: Progress): Progress {
    if (progress.why === 'error') throw new GameErred();
    if (progress.why === 'misused') throw new HarnessError('unreadable', progress.detail);
    if (progress.why === 'interrupted') throw runCancelled();
    if (progress.why === 'fail') this.endAtGuard(progress, 'fail');
    return progress;
  }

  private endAtGuard({ scope, index, detail }: Progress & { why: 'fail' }, kind: OutcomeKind, remark = ''): never {
    const { predicate, span } = (this.scopes[scope] as Scope).fail[index] as Check;
    const words = `fail ${describePredicate(predicate)}${remark}: ${detail}`;
    throw new RunFailed({ kind, frame: this.page.frame, detail: words, span });
  }
}

function tooManyFrames(): HarnessError {
  return new HarnessError('limit', `The run is over the limit of ${counted(LIMITS.frames, 'frame')}.`);
}
