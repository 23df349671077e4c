// Acts that follow one another, read as the steps that a person would have written.
import type { Conventions } from '../../model/nodes.ts';
import type { Place } from '../../model/places.ts';
import type { Spot, TimedAct } from '../../model/recording.ts';
import type { Step } from '../../model/routine.ts';
import { PRESS } from '../../steps/pressing.ts';
import { type Style, sum } from './tidy.ts';

/** A hand moves this many pixels without meaning to. */
const TREMOR = 5;
/** Turns of the mouse under pointer lock that are this few frames apart are one. */
const LOOK_GAP = 4;

export interface Gesture {
  step: Step & Record<string, unknown>;
  /** How many acts it stands for, and how many frames it takes. */
  acts: number;
  frames: number;
}

type ActOf<Kind extends TimedAct['kind']> = Extract<TimedAct, { kind: Kind }>;

export class Gestures {
  constructor(
    private readonly acts: TimedAct[],
    private readonly lastFrame: number,
    private readonly style: Style,
    private readonly conventions: Conventions,
  ) {}

  /** The step that begins with this act, if one does. */
  at(index: number): Gesture | undefined {
    const act = this.acts[index] as TimedAct;
    switch (act.kind) {
      case 'key':
        return this.typing(act, index) ?? this.keyPress(act, index) ?? keyAlone(act);
      case 'pointer':
        return this.doubleClick(act, index) ?? this.stroke(act, index) ?? this.pointerAlone(act, index);
      case 'wheel': {
        const step = { type: 'scroll', dy: act.delta.y, dx: act.delta.x || undefined, ...this.placeOf(act.spot) };
        return act.delta.x || act.delta.y ? { step, acts: 1, frames: 1 } : undefined;
      }
      case 'look':
        return this.look(act, index);
      default:
        return undefined;
    }
  }

  /** The frame by which a gesture that ends before this act has to be over. */
  private dueAt(index: number): number {
    return this.acts[index]?.after ?? this.lastFrame;
  }

  /** The frames from this act to the next, if a press of that length and its frame of release fit in. */
  private heldFor(index: number): number | undefined {
    const frames = Math.max(this.dueAt(index + 1) - this.dueAt(index), this.style.exact ? 0 : 1);
    return frames > 0 && this.dueAt(index) + frames < this.dueAt(index + 2) ? frames : undefined;
  }

  /** A duration is left out where it is the default. */
  private stated(frames: number, type: string): number | undefined {
    return frames === PRESS.frames && this.conventions.durations[type] === undefined ? undefined : frames;
  }

  private typing(first: ActOf<'key'>, index: number): Gesture | undefined {
    if (this.style.exact || first.text === undefined) return undefined;
    const characters: string[] = [];
    for (let act = this.acts[index]; act?.kind === 'key' && act.text; act = this.acts[index + characters.length]) {
      characters.push(act.text);
    }
    const { length } = characters;
    return { step: { type: 'typeText', text: characters.join('') }, acts: length, frames: length };
  }

  private keyPress({ action, code }: ActOf<'key'>, index: number): Gesture | undefined {
    const next = this.acts[index + 1];
    const isReleased = action === 'down' && next?.kind === 'key' && next.action === 'up' && next.code === code;
    const frames = isReleased ? this.heldFor(index) : undefined;
    if (frames === undefined) return undefined;
    return { step: { type: 'key', code, frames: this.stated(frames, 'key') }, acts: 2, frames: frames + 1 };
  }

  private releaseOf({ action, button }: ActOf<'pointer'>, index: number): ActOf<'pointer'> | undefined {
    const next = this.acts[index + 1];
    return action === 'down' && next?.kind === 'pointer' && next.action === 'up' && next.button === button
      ? next
      : undefined;
  }

  /** A press and its release, with nothing in between: a tap or a drag. */
  private stroke(press: ActOf<'pointer'>, index: number): Gesture | undefined {
    const release = this.releaseOf(press, index);
    const frames = release && this.heldFor(index);
    if (!release || frames === undefined) return undefined;
    const [from, to] = [press.spot.page, release.spot.page];
    const start = { ...this.placeOf(press.spot), button: statedButton(press) };
    if (Math.hypot(to.x - from.x, to.y - from.y) <= (this.style.exact ? 0 : TREMOR)) {
      return { step: { type: 'tap', ...start, frames: this.stated(frames, 'tap') }, acts: 2, frames: frames + 1 };
    }
    if (this.style.exact || frames < 2) return undefined;
    // The end takes the start's space unless it has one of its own.
    const end = { space: start.space && 'canvas', ...this.placeOf(release.spot) };
    return { step: { type: 'drag', ...start, to: end, frames: frames - 1 }, acts: 2, frames: frames + 1 };
  }

  private doubleClick(press: ActOf<'pointer'>, index: number): Gesture | undefined {
    const second = this.acts[index + 2];
    const isTwice = this.releaseOf(press, index) && second?.kind === 'pointer' && this.releaseOf(second, index + 2);
    if (!isTwice || this.acts[index + 4]?.kind !== 'double-click') return undefined;
    const frames = Math.max(1, Math.floor((this.dueAt(index + 3) - press.after - 1) / 2));
    return { step: { type: 'tap', ...this.placeOf(press.spot), count: 2, frames }, acts: 5, frames: 2 * (frames + 1) };
  }

  private pointerAlone(act: ActOf<'pointer'>, index: number): Gesture {
    const place = this.placeOf(act.spot);
    const frames = this.dueAt(index + 1) - act.after;
    if (act.action === 'move' && frames > 0 && !act.isTouch) {
      return { step: { type: 'hover', ...place, frames: frames > 1 ? frames : undefined }, acts: 1, frames };
    }
    return { step: { type: 'pointer', action: act.action, ...place, button: statedButton(act) }, acts: 1, frames: 0 };
  }

  private look(first: ActOf<'look'>, index: number): Gesture {
    let last = first;
    let acts = 1;
    for (let next = this.acts[index + 1]; next?.kind === 'look' && !this.style.exact; next = this.acts[index + acts]) {
      if (next.after - last.after > LOOK_GAP) break;
      last = { ...next, delta: sum(last.delta, next.delta) };
      acts++;
    }
    const frames = last.after - first.after + 1;
    const [dx, dy] = [Math.round(last.delta.x), Math.round(last.delta.y)];
    return { step: { type: 'look', dx, dy, frames: frames > 1 ? frames : undefined }, acts, frames };
  }

  private placeOf({ target, canvas, page }: Spot): Place {
    if (target && this.style.names) return target;
    if (!canvas || this.style.exact) return { x: page.x, y: page.y, space: 'page' };
    const space = this.conventions.space === 'canvas' ? undefined : 'canvas';
    return { x: Math.round(canvas.x), y: Math.round(canvas.y), ...(space && { space }) };
  }
}

function keyAlone({ action, code }: ActOf<'key'>): Gesture {
  return { step: { type: action === 'up' ? 'keyUp' : 'keyDown', code }, acts: 1, frames: 0 };
}

function statedButton({ button }: ActOf<'pointer'>): string | undefined {
  return button === 'left' ? undefined : button;
}
