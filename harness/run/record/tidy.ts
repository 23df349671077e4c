// What is left of a person's input once all that a reader would not miss is gone.
import type { Point } from '../../model/geometry.ts';
import type { TimedAct } from '../../model/recording.ts';

/** How far a routine may stray from the play, to read better. */
export interface Style {
  /** Taps name what they pressed. */
  names: boolean;
  /** Two quick taps are one step, and so a double click. */
  doubleClicks: boolean;
  /** Every move of the mouse and every repeat of a key is kept, to the pixel. */
  exact: boolean;
}

export const EXACT: Style = { names: false, doubleClicks: false, exact: true };

/** The tidiest first. A recording takes the first that replays to the same state. */
export const STYLES: Style[] = [
  { names: true, doubleClicks: false, exact: false },
  { names: true, doubleClicks: true, exact: false },
  { names: false, doubleClicks: false, exact: false },
  { names: false, doubleClicks: true, exact: false },
  EXACT,
];

const MODIFIER = /^(Shift|Control|Alt|Meta)/;

export function tidy(acts: TimedAct[], style: Style): TimedAct[] {
  const possible = withoutWayOut(onlyPossible(acts));
  const kept = possible.filter((act) => act.kind !== 'double-click' || style.doubleClicks);
  return joinWithinFrames(style.exact ? kept : withoutTypingKeys(withoutIdleMotion(kept)));
}

/** A key or a button may have gone down before frame 0, or come up outside the window. */
function onlyPossible(acts: TimedAct[]): TimedAct[] {
  const down = new Set<string>();
  return acts.filter((act) => {
    if ((act.kind !== 'key' && act.kind !== 'pointer') || act.action === 'move') return true;
    const name = act.kind === 'key' ? act.code : act.button;
    if (act.action === 'up') return down.delete(name);
    if (act.kind === 'pointer' && down.has(name)) return false;
    down.add(name);
    return true;
  });
}

/** The keys that closed the window, or left it for the terminal, were not meant for the game. */
function withoutWayOut(acts: TimedAct[]): TimedAct[] {
  const lastPlayed = acts.findLastIndex((act) => {
    if (act.kind === 'key') return act.action === 'up' || !MODIFIER.test(act.code);
    return act.kind !== 'pointer' || act.action !== 'move';
  });
  return acts.filter((act, index) => index <= lastPlayed || act.kind !== 'key');
}

/** Auto-repeat, and the mouse's way from one press to the next. Where a drag ends is in its release. */
function withoutIdleMotion(acts: TimedAct[]): TimedAct[] {
  return acts.filter((act) => {
    if (act.kind === 'key') return act.action !== 'repeat' || act.text !== undefined;
    return act.kind !== 'pointer' || act.action !== 'move';
  });
}

/** Typing needs neither the releases of its keys nor the Shift around them. */
function withoutTypingKeys(acts: TimedAct[]): TimedAct[] {
  const typing = new Set<string>();
  return acts.filter((act, index) => {
    if (act.kind !== 'key') return true;
    if (act.action === 'up') return !typing.delete(act.code);
    const next = acts[index + 1];
    const isShiftForText = act.code.startsWith('Shift') && next?.kind === 'key' && next.text !== undefined;
    if (act.text !== undefined || isShiftForText) typing.add(act.code);
    return !isShiftForText;
  });
}

/** A look or a turn of the wheel is a step that takes a frame. So a frame has one of each, after its other input. */
function joinWithinFrames(acts: TimedAct[]): TimedAct[] {
  const rank = ({ kind }: TimedAct): number => ['look', 'wheel'].indexOf(kind);
  const joined: TimedAct[] = [];
  for (const act of acts.toSorted((a, b) => a.after - b.after || rank(a) - rank(b))) {
    const last = joined.at(-1);
    if (last?.after === act.after && last.kind === act.kind && 'delta' in last && 'delta' in act) {
      joined[joined.length - 1] = { ...act, delta: sum(last.delta, act.delta) };
    } else joined.push(act);
  }
  return joined;
}

export function sum(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}
