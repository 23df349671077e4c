import { LIMITS } from '../model/limits.ts';
import type { StepRecord } from '../model/results.ts';
import type { Args, Routine, Step } from '../model/routine.ts';
import { findStep } from '../steps/index.ts';
import { HarnessError } from '../support/errors.ts';

const MOST_LEFT_OUT = 10;

type Wait = Step & { frames: number };

/** Steps, and the frames that passed after the last of them had ended. */
interface Stretch {
  steps: Step[];
  framesAfter: number;
}

/** What has been played on one game since its start, so that it can be played again. */
export class History {
  /** The arguments that its expressions may read. */
  args: Args = {};
  /** The newest steps that failed part-way. What they had done by then cannot be played again. */
  leftOut: string[] = [];
  private readonly stretches: Stretch[] = [];
  private length = 0;

  /** Adds a run that went from frame `from` to frame `to`. Of a step that failed, only the time it took is kept. */
  add({ steps, args }: Routine, records: StepRecord[], from: number, to: number): void {
    const top = records.filter(({ depth }) => depth === 0);
    const ended = top.filter(({ status }) => status !== 'failed');
    // A long run's records leave out its middle, so they are counted only when it stopped short.
    const isWhole = top.length > 0 && ended.length === top.length;
    const played = isWhole ? steps : steps.slice(0, ended.length);
    for (const { type, label, status } of top) {
      if (status === 'failed' && type !== 'wait' && findStep(type)?.role !== 'check') this.leaveOut(label);
    }
    this.args = { ...this.args, ...args };
    this.length += played.length + 1;
    if (this.length > LIMITS.steps) return;
    this.stretches.push({ steps: played, framesAfter: to - (ended.at(-1)?.endFrame ?? from) });
  }

  leaveOut(label: string): void {
    this.leftOut = [...this.leftOut, label].slice(-MOST_LEFT_OUT);
  }

  /** Says that the newest run amounted to these steps. */
  replaceLast(steps: Step[]): void {
    this.stretches.splice(-1, 1, { steps, framesAfter: 0 });
  }

  /** `pauseFrames` pass by themselves after each run of input steps, by the engine's conventions. */
  toSteps(pauseFrames: number): Step[] {
    if (this.length > LIMITS.steps)
      throw new HarnessError('limit', 'What was played is over the limit of a million steps.');
    const all: Step[] = [];
    const wait = (frames: number): void => {
      const last = all.at(-1) as Partial<Wait> | undefined;
      const joins = last?.type === 'wait' && last.frames !== undefined && !last.when && !last.why;
      if (joins) all.pop();
      all.push({ type: 'wait', frames: frames + (joins ? (last.frames ?? 0) : 0) } as Wait);
    };
    for (const { steps, framesAfter } of this.stretches) {
      for (const step of steps) all.push(step);
      const pauses = pauseFrames > 0 && findStep(steps.at(-1)?.type ?? '')?.role === 'input';
      // Even an empty wait ends a run of input steps, as the end of the call did.
      if (pauses || framesAfter > 0) wait(Math.max(0, framesAfter - (pauses ? pauseFrames : 0)));
    }
    return all;
  }
}
