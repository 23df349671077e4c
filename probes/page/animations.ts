import { listen } from '../natives.ts';
import { wrap, wrapGetter, wrapSetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';
import type { Rendering } from './rendering.ts';

const CSS_EVENTS = `animationstart animationiteration animationend animationcancel
  transitionrun transitionstart transitionend transitioncancel`.split(/\s+/);

type Phase = 'idle' | 'before' | 'active' | 'after';

interface Tracked {
  phase: Phase;
  iteration: number;
  /** Its time as we set it, and as the browser rounded it. Adding to the rounded one would drift. */
  exact: number;
  rounded: number | null;
}

const accessor = (prototype: object, key: string) =>
  Object.getOwnPropertyDescriptor(prototype, key) as { get(): number | null; set(value: number): void };

/**
 * Moves CSS transitions, CSS animations and Web Animations on game time. Node has stopped the document's timeline, so
 * to the browser they are running as usual, and stand still between our seeks.
 */
export function pinAnimations(realm: Realm, changes: DomChanges, rendering: Rendering): void {
  const tracked = new Map<Animation, Tracked>();
  /** The types of event that the next rendering is for. Any others are late, and would come on a frame by chance. */
  const due = new Set<string>();
  const timelineTime = accessor(AnimationTimeline.prototype, 'currentTime');
  const startTime = accessor(Animation.prototype, 'startTime');
  let movedTo = realm.frameTime;

  const isOnClock = (animation: Animation): boolean => animation.timeline instanceof DocumentTimeline;
  const now = (): number => realm.frameTime - realm.clock.origin;

  function track(animation: Animation): void {
    if (isOnClock(animation) && !tracked.has(animation)) {
      tracked.set(animation, { phase: 'idle', iteration: 0, exact: 0, rounded: null });
    }
  }

  function runFrom(animation: Animation, time: number): void {
    startTime.set.call(
      animation,
      Number(timelineTime.get.call(animation.timeline)) - time / (animation.playbackRate || 1),
    );
  }

  function review(animation: Animation, record: Tracked): void {
    // A pending one would start, and resolve `ready`, on whichever frame the browser next renders.
    if (animation.pending) {
      const time = Number(animation.currentTime);
      if (animation.playState === 'paused') animation.currentTime = time;
      else runFrom(animation, time);
    }
    const timing = animation.effect?.getComputedTiming() ?? {};
    const phase = phaseOf(animation, timing);
    const iteration = timing.currentIteration ?? 0;
    for (const type of eventsBetween(animation, record, phase, iteration)) {
      const target = CSS_EVENTS.includes(type) ? (animation.effect as KeyframeEffect | null)?.target : animation;
      if (!rendering.wouldHear(type, target ?? null)) continue;
      due.add(type);
      rendering.want(() => due.delete(type));
    }
    Object.assign(record, { phase, iteration });
    if (animation.playState === 'idle' || animation.playState === 'finished') tracked.delete(animation);
  }

  function seek(animation: Animation, record: Tracked, elapsed: number): void {
    const current = Number(animation.currentTime);
    const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
    const time = (current === record.rounded ? record.exact : current) + elapsed * animation.playbackRate;
    record.exact = animation.playbackRate < 0 ? Math.max(0, time) : Math.min(end, time);
    animation.currentTime = record.exact;
    record.rounded = animation.currentTime;
  }

  changes.onChange(() => {
    for (const root of changes.roots) for (const animation of root.getAnimations()) track(animation);
    for (const [animation, record] of tracked) review(animation, record);
  });

  realm.participants.push({
    beforeAnimationFrames() {
      const elapsed = realm.frameTime - movedTo;
      movedTo = realm.frameTime;
      if (tracked.size === 0) return false;
      for (const [animation, record] of tracked)
        if (animation.playState === 'running') seek(animation, record, elapsed);
      changes.touch();
      return true;
    },
    obey({ kind }) {
      // The browser setting that stills GIFs turns these off too.
      if (kind === 'show' && document.querySelector('animate, animateMotion, animateTransform'))
        realm.warn('An SVG <animate> does not run here, and sends no events.');
    },
  });

  for (const type of CSS_EVENTS) {
    listen(window, type, (event) => {
      changes.flush();
      if (event.isTrusted && !due.has(type)) event.stopImmediatePropagation();
    });
  }

  const noted = (animation: Animation): void => {
    track(animation);
    changes.touch();
  };
  wrap(Element.prototype, 'animate', (real) => {
    const animation = real();
    noted(animation);
    return animation;
  });
  for (const method of ['play', 'pause', 'reverse', 'finish', 'cancel', 'updatePlaybackRate'] as const) {
    wrap(Animation.prototype, method as 'play', (real, animation) => {
      real();
      noted(animation);
    });
  }

  // The game's view of the timeline is game time, so start times have to be translated.
  wrapGetter(AnimationTimeline.prototype, 'currentTime', (real, timeline) =>
    timeline instanceof DocumentTimeline ? now() : real,
  );
  wrapGetter(Animation.prototype, 'startTime', (real, animation) =>
    real === null || !isOnClock(animation)
      ? real
      : now() - Number(animation.currentTime) / (animation.playbackRate || 1),
  );
  wrapSetter(Animation.prototype, 'startTime', (real, animation, value) => {
    if (typeof value === 'number' && isOnClock(animation)) runFrom(animation, (now() - value) * animation.playbackRate);
    else real(value);
    noted(animation);
  });
}

function phaseOf({ playState, currentTime, playbackRate }: Animation, { delay = 0 }: ComputedEffectTiming): Phase {
  if (playState === 'idle') return 'idle';
  if (playState === 'finished') return 'after';
  return Number(currentTime) < delay && playbackRate >= 0 ? 'before' : 'active';
}

function eventsBetween(animation: Animation, from: Tracked, to: Phase, iteration: number): string[] {
  const kind = animation instanceof CSSTransition ? 'transition' : 'animation';
  if (from.phase === to) return to === 'active' && iteration !== from.iteration ? ['animationiteration'] : [];
  if (to === 'idle') return ['cancel', `${kind}cancel`];
  const starts = to === 'active' || (to === 'after' && from.phase !== 'active');
  const types = [...(to === 'after' ? ['finish', `${kind}end`] : []), ...(starts ? [`${kind}start`] : [])];
  // The browser announces these only for an animation that it has rendered before.
  if (to === 'active') types.push(`${kind}cancel`, ...(kind === 'animation' ? ['animationiteration'] : []));
  if (from.phase === 'idle' && kind === 'transition') types.push('transitionrun');
  const isCss = kind === 'transition' || animation instanceof CSSAnimation;
  return isCss ? types : types.filter((type) => type === 'finish');
}
