// A pass means something only if the same routine does not pass without its input.
import path from 'node:path';
import type { Player } from '../../model/player.ts';
import type { RunReport } from '../../model/results.ts';
import type { Control, Routine, Step } from '../../model/routine.ts';
import { lengthOf, PRESS } from '../../steps/pressing.ts';
import { HarnessError } from '../../support/errors.ts';
import { cached } from '../../support/once.ts';
import type { Rig } from '../rig.ts';
import { saveReport } from '../suite/results.ts';
import { type FreshOptions, playFresh } from './play-fresh.ts';
import type { PlayInput } from './playthrough.ts';
import { changedBetween, overrule, ranOutOfWallTime } from './verdict.ts';

type Elsewhere = Exclude<Control, boolean>;

/** Watches how long a run's input takes, and can then play the same routine without it. */
export class ControlRun {
  /** For each input step, the frames that it took on each of its turns, the wait for its target included. */
  private readonly took = new Map<Step, number[]>();

  constructor(private readonly routine: Routine) {}

  /** Whether the run that was timed had any input to leave out. */
  get hadInput(): boolean {
    return this.took.size > 0;
  }

  /** The `playInput` option of the run that is to be controlled. */
  readonly timeInput: PlayInput = async (step, player, asWritten) => {
    const from = player.frame;
    await asWritten();
    cached(this.took, step, () => []).push(player.frame - from);
  };

  /** Gives the timed run's report with what the control run makes of it. Only a pass needs one. */
  async judge(report: RunReport, rig: Rig, options: FreshOptions): Promise<RunReport> {
    if (report.result.status !== 'pass') return report;
    const runDir = path.join(options.runDir, 'control');
    const control = { ...(await this.play(rig, { ...options, runDir })), reportPath: path.join(runDir, 'report.json') };
    await saveReport(control);
    const { status, verdict, outcome } = control.result;
    const judged = this.verdictOn(report, control);
    const summary = { status, verdict, kind: outcome.kind, frame: outcome.frame, reportPath: control.reportPath };
    return { ...judged, result: { ...judged.result, control: summary } };
  }

  private get elsewhere(): Elsewhere | undefined {
    const { control } = this.routine;
    return typeof control === 'object' ? control : undefined;
  }

  private play(rig: Rig, { outDir, runDir, expect, signal, onProgress }: FreshOptions): Promise<RunReport> {
    const { elsewhere, routine } = this;
    const turns = new Map<Step, number>();
    const playInput: PlayInput = async (step, player, asWritten) => {
      // A bot's verdict is a check, so it still watches. It holds back its input by itself.
      if (step.type === 'bot') {
        if (elsewhere) await pressElsewhere(elsewhere, statedFrames(step, player), step, player);
        return asWritten();
      }
      const turn = turns.get(step) ?? 0;
      turns.set(step, turn + 1);
      // A loop that waits for the input's effect goes on for longer than it did.
      const frames = this.took.get(step)?.at(turn) ?? this.took.get(step)?.at(-1) ?? statedFrames(step, player);
      return elsewhere ? pressElsewhere(elsewhere, frames, step, player) : player.advance(frames);
    };
    // With no input to stand in for, the press comes first.
    const steps = elsewhere && !this.hadInput ? [{ type: 'tap' }, ...routine.steps] : routine.steps;
    const options = { outDir, runDir, expect, signal, onProgress, playInput, isControl: true };
    return playFresh(rig, { ...routine, steps }, options);
  }

  private verdictOn(report: RunReport, control: RunReport): RunReport {
    const how = this.elsewhere ? 'with a press elsewhere in place of its input' : 'without its input';
    const { outcome, status } = control.result;
    const unjudged = `It passed, but its control run, ${how}, could not be judged`;
    const edit = changedBetween(report, control);
    if (control.error) return overrule(report, new HarnessError(control.error, `${unjudged}: ${control.message}`));
    if (edit) return overrule(report, edit);
    if (ranOutOfWallTime(outcome)) {
      return overrule(report, new HarnessError('wall_timeout', `${unjudged}: ${outcome.detail}.`));
    }
    // The game broke before the checks had their say, and that is a finding of its own.
    if (outcome.kind === 'game-error' || outcome.kind === 'hang') {
      return overrule(report, { ...outcome, detail: `In the control run, ${how}: ${outcome.detail}` });
    }
    if (status === 'pass') {
      const why = this.hadInput || this.elsewhere ? `It passes ${how} too` : 'It has no input to leave out';
      const detail = `${why}, so it proves nothing about input: ${outcome.detail}`;
      return overrule(report, { ...outcome, kind: 'control', detail, span: outcome.span ?? this.firstCheck(control) });
    }
    const verdict = `${report.result.verdict}; ${how} it ${status === 'fail' ? 'fails' : 'checks nothing'}`;
    return { ...report, result: { ...report.result, verdict } };
  }

  private firstCheck({ result }: RunReport): Step['span'] {
    return result.expectations[0]?.span ?? this.routine.fail[0]?.span;
  }
}

/** For a step that the timed run never came to: a press, and its frame of release. */
function statedFrames(step: Step, player: Player): number {
  return lengthOf(step, player, PRESS) + 1;
}

/** Ends when the real step did, unless `holdFrames` is longer than that. */
async function pressElsewhere(
  { tap, holdFrames }: Elsewhere,
  frames: number,
  step: Step,
  player: Player,
): Promise<void> {
  const released = Math.min(frames, 1);
  const held = holdFrames ?? Math.min(lengthOf(step, player, PRESS), frames - released);
  await player.advance(frames - held - released);
  const { point } = await player.aim({ x: `${tap.nx * 100}%`, y: `${tap.ny * 100}%`, space: 'canvas' }, 'seen');
  await player.input.move(point, 0);
  await player.input.press(point);
  await player.advance(held);
  await player.input.release();
  await player.advance(released);
}
