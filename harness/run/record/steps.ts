import type { Conventions } from '../../model/nodes.ts';
import type { TimedAct } from '../../model/recording.ts';
import type { Step } from '../../model/routine.ts';
import { framesIn } from '../../steps/fields.ts';
import { Gestures } from './gestures.ts';
import { type Style, tidy } from './tidy.ts';

export interface Play {
  acts: TimedAct[];
  frames: number;
  fps: number;
  conventions: Conventions;
}

/** Steps that give each act on its frame, and end on the play's last, or `early` frames before it. */
export function stepsOf({ acts: played, frames, fps, conventions }: Play, style: Style, early = 0): Step[] {
  const acts = tidy(
    played.filter(({ after }) => after < frames),
    style,
  );
  const gestures = new Gestures(acts, frames, style, conventions);
  const steps: Step[] = [];
  let now = 0;
  const waitFor = (frame: number): void => {
    // Some engines let time pass by themselves after input.
    const pause = steps.length > 0 ? framesIn(conventions.afterInputMs, fps) : 0;
    if (frame <= now || frame - now < pause / 2) return;
    const wait = { type: 'wait', frames: Math.max(0, frame - now - pause) };
    steps.push(wait);
    now += wait.frames + pause;
  };

  for (let index = 0; index < acts.length; ) {
    const gesture = gestures.at(index);
    if (gesture) {
      waitFor((acts[index] as TimedAct).after);
      steps.push(gesture.step);
      now += gesture.frames;
    }
    index += gesture?.acts ?? 1;
  }
  waitFor(frames - early);
  return steps;
}
