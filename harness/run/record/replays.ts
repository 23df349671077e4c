// Finds out by replaying how tidy a recording can be, and what it can check.

import type { Predicate } from '../../model/predicates.ts';
import type { Parting, RunReport } from '../../model/results.ts';
import type { Routine, Step } from '../../model/routine.ts';
import { inlineRoutine } from '../../routine/index.ts';
import { framesIn } from '../../steps/fields.ts';
import { describeParting } from '../audit/parting.ts';
import { type FreshOptions, playFresh } from '../play/play-fresh.ts';
import type { Rig } from '../rig.ts';
import { stepsOf } from './steps.ts';
import { suggestChecks } from './suggest.ts';
import { Take } from './take.ts';
import { EXACT, STYLES, type Style } from './tidy.ts';
import type { HandPlay } from './watch-play.ts';

export interface Replayed {
  steps: Step[];
  expect: Predicate[];
  replay: 'same' | 'differs' | 'unknown';
  parting?: Parting;
  /** What the replay showed, in a sentence or two. */
  story: string;
}

export class Replays {
  constructor(
    private readonly rig: Rig,
    private readonly base: Routine,
    private readonly play: HandPlay,
    private readonly options: FreshOptions,
  ) {}

  async tidiest(): Promise<Replayed> {
    const { play } = this;
    // With nothing to compare, any style would pass for the same.
    const styles = play.take.showsChange || play.fault ? STYLES : [EXACT];
    const distinct = new Map(styles.map((style) => [JSON.stringify(stepsOf(play, style)), style]));
    let tried: Replayed | undefined;
    for (const style of distinct.values()) {
      tried = await this.tryStyle(style);
      if (tried.replay === 'same') return play.fault ? tried : this.withChecks(tried, style);
    }
    return tried as Replayed;
  }

  private async tryStyle(style: Style): Promise<Replayed> {
    const { fault, take: played, frames } = this.play;
    const steps = stepsOf(this.play, style);
    const { report, take } = await this.replay(steps);
    const { outcome, ok } = report.result;
    const found = (replay: Replayed['replay'], story: string): Replayed => ({ steps, expect: [], replay, story });
    if (report.error) return found('unknown', `Its replay could not be judged: ${report.message}`);
    if (fault) {
      const isSame = outcome.kind === fault.kind && outcome.detail === fault.detail;
      const then = isSame ? 'its replay shows the same' : 'its replay does not';
      return found(isSame ? 'same' : 'differs', `The game broke on frame ${fault.frame}, and ${then}: ${fault.detail}`);
    }

    const parting = played.differenceFrom(take, frames);
    if (parting)
      return { ...found('differs', `Its replay parts from the play: ${describeParting(parting)}.`), parting };
    if (!ok) return found('differs', `Its replay fails on frame ${outcome.frame}: ${outcome.detail}`);
    if (played.showsChange) return found('same', 'It replays to the same state.');
    return found(
      'unknown',
      'It replays, but no state, node or text of the game changed, so there was nothing to compare.',
    );
  }

  /** A check is kept only if it was seen to hold. */
  private async withChecks(tried: Replayed, style: Style): Promise<Replayed> {
    const { play } = this;
    const { take: idle } = await this.replay([{ type: 'wait', frames: play.frames } as Step]);
    const suggested = suggestChecks({ start: play.take.start, played: play.take.end, idle: idle.end });
    if (suggested.length === 0) return tried;

    const ahead = framesIn(play.conventions.beforeExpectMs, play.fps);
    const steps = stepsOf(play, style, ahead);
    const { report, take } = await this.replay(steps, suggested);
    const expect = suggested.filter((_, index) => report.result.expectations[index]?.ok);
    return expect.length > 0 && !play.take.differenceFrom(take, play.frames) ? { ...tried, steps, expect } : tried;
  }

  private async replay(steps: Step[], expect: Predicate[] = []): Promise<{ report: RunReport; take: Take }> {
    const { name, root, settings } = this.base;
    const take = new Take();
    // Through the parser, as the file will go.
    const body = JSON.parse(JSON.stringify({ steps, expect }));
    const routine = { ...(await inlineRoutine({ cwd: root, name, body })), settings };
    const report = await playFresh(this.rig, routine, { ...this.options, onTrace: take.onTrace, finalPicture: false });
    return { report, take };
  }
}
