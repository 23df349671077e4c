// What a monkey can think of doing.
import type { Glance } from '../../model/monkey.ts';
import type { Place, Target } from '../../model/places.ts';
import type { Player } from '../../model/player.ts';
import type { MonkeyStep } from '../monkey.ts';
import type { Dice } from './dice.ts';
import { type WrittenStep, waitFor } from './walk.ts';

/** A kind of move, whose details are left to chance. What is learnt is kept by its name. */
export interface Action {
  name: string;
  /** How promising it is before anything has been learnt: 1 for an arrow key. */
  promise: number;
  steps(dice: Dice): WrittenStep[];
}

const ARROWS = ['ArrowRight', 'ArrowUp', 'ArrowLeft', 'ArrowDown'];
const WASD = ['KeyD', 'KeyW', 'KeyA', 'KeyS'];
export const USUAL_KEYS = ['Enter', 'Space', 'Escape', ...ARROWS, ...WASD, 'KeyP', 'KeyR'];
/** Not Tab: it takes the focus out of the page, at a moment that the browser chooses. */
export const OTHER_KEYS = [
  ...[...'BCEFGHIJKLMNOQTUVXYZ'].map((letter) => `Key${letter}`),
  ...[...'1234567890'].map((digit) => `Digit${digit}`),
  ...['ShiftLeft', 'ControlLeft', 'Backspace', 'Delete', 'Minus', 'Equal', 'Comma', 'Period'],
];
export const DIRECTIONS = { right: [1, 0], up: [0, -1], left: [-1, 0], down: [0, 1] } as const;

const HOLDS = [12, 12, 30, 30, 90];
const SIZES = ['360x640', '1600x400'];
const [COLUMNS, ROWS] = [4, 3];
const MASHED = 10;
const DRAG_FRAMES = 4;

export const point = (x: number, y: number): Place => ({ x: `${x}%`, y: `${y}%` });

export function swipe(x: number, y: number, [dx, dy]: readonly [number, number], length: number): WrittenStep {
  const within = (percent: number): number => Math.max(1, Math.min(99, percent));
  const to = point(within(x + dx * length), within(y + dy * length));
  return { type: 'drag', ...point(x, y), to, frames: DRAG_FRAMES };
}

const action = (name: string, promise: number, steps: Action['steps']): Action => ({ name, promise, steps });

function keyAction(code: string, promise: number, { holdFrames }: MonkeyStep): Action {
  const isForMoving = [...ARROWS, ...WASD, 'Space'].includes(code);
  const steps: Action['steps'] = (dice) => {
    const isHeld = dice.chance(isForMoving ? 0.2 : 0.03);
    return [{ type: 'key', code, frames: holdFrames ?? (isHeld ? dice.pick(HOLDS) : undefined) }];
  };
  return { name: `key ${code}`, promise, steps };
}

function chordAction(held: string[], others: string[], { holdFrames }: MonkeyStep): Action {
  return action('two keys', 1, (dice) => {
    const first = dice.pick(held);
    const codes = [first, dice.pick(others.filter((code) => code !== first))];
    return [{ type: 'keys', codes, frames: holdFrames ?? dice.pick([3, 20, 45]) }];
  });
}

/** Keys that go together, in quick succession. */
function mashAction(codes: string[], { holdFrames }: MonkeyStep): Action {
  return action(`mash ${codes}`, 0.8, (dice) =>
    Array.from({ length: MASHED }, () => ({ type: 'key', code: dice.pick(codes), frames: holdFrames })),
  );
}

function tapAction(place: Target): Action {
  // A label that counts is the same target whatever its number.
  const name = `tap ${place.selector ?? place.target?.replace(/\d{2,}/g, '#')} ${place.index ?? ''}`;
  return action(name, 1.5, () => [{ type: 'tap', ...place }]);
}

const commandAction = (name: string): Action => action(`command ${name}`, 1, () => [{ type: 'command', name }]);

export const WAIT = action('wait', 1, (dice) => [waitFor(dice.pick([10, 30, 30, 120]))]);

function pointerActions({ targets }: Glance): Action[] {
  const anywhere = (dice: Dice): Place => point(dice.between(1, 99), dice.between(1, 99));
  const taps = Array.from({ length: COLUMNS * ROWS }, (_, cell) => {
    const along = (dice: Dice, at: number, count: number): number =>
      dice.between(Math.ceil((100 * at) / count) + 1, (100 * (at + 1)) / count - 1);
    return action(`tap in part ${cell}`, 0.4, (dice) => [
      { type: 'tap', ...point(along(dice, cell % COLUMNS, COLUMNS), along(dice, Math.floor(cell / COLUMNS), ROWS)) },
    ]);
  });
  const swipes = Object.entries(DIRECTIONS).map(([name, direction]) =>
    action(`drag ${name}`, 0.6, (dice) => {
      const length = dice.pick([10, 25, 35, 45, 70]);
      const start = (way: number): number => 50 - (way * length) / 2 + dice.between(-12, 12);
      return [swipe(Math.round(start(direction[0])), Math.round(start(direction[1])), direction, length)];
    }),
  );
  const carry = (from: Place, to: Place): WrittenStep[] => [{ type: 'drag', ...from, to, frames: DRAG_FRAMES }];
  const nudge = action('short drag anywhere', 0.6, (dice) => [
    swipe(dice.between(1, 99), dice.between(1, 99), dice.pick(Object.values(DIRECTIONS)), dice.pick([5, 10, 20])),
  ]);
  const carryTarget = action('drag a target', 0.8, (dice) => carry(dice.pick(targets), anywhere(dice)));
  return [
    ...taps,
    ...swipes,
    nudge,
    action('drag anywhere', 0.5, (dice) => carry(anywhere(dice), anywhere(dice))),
    ...(targets.length > 0 ? [carryTarget] : []),
    action('long press', 0.3, (dice) => [{ type: 'tap', ...anywhere(dice), frames: 45 }]),
    action('double tap', 0.3, (dice) => [{ type: 'tap', ...anywhere(dice), count: 2 }]),
  ];
}

/** What happens to a game besides being played. */
function mishaps({ routine }: Player): Action[] {
  const { width, height } = routine.settings.viewport;
  const blur = action('blur', 0.7, (dice) => [
    { type: 'visibility', state: 'hidden' },
    waitFor(dice.pick([2, 2, 30, 120])),
    { type: 'visibility', state: 'visible' },
  ]);
  const resizes = [...SIZES, `${width}x${height}`].map((viewport) =>
    action(`resize ${viewport}`, 0.4, () => [{ type: 'resize', viewport }]),
  );
  return [blur, ...resizes];
}

function namedActions(step: MonkeyStep): Action[] {
  const { keys = [], targets = [], commands = [] } = step;
  const tapAnyMatch = (target: string): Action =>
    action(`tap ${target}`, 1, (dice) => [{ type: 'tap', target, index: dice.pick([undefined, undefined, 0, 1, 2]) }]);
  return [
    ...keys.map((code) => keyAction(code, 1, step)),
    ...(new Set(keys).size > 1 ? [chordAction(keys, keys, step)] : []),
    ...targets.map(tapAnyMatch),
    ...commands.map(commandAction),
  ];
}

/** All that is worth trying on this frame. It is empty when there is nothing to press. */
export function actionsFor(step: MonkeyStep, seen: Glance, player: Player): Action[] {
  if (step.keys ?? step.targets ?? step.commands) return namedActions(step);
  const { hears, targets, commands } = seen;
  const keys = [
    ...USUAL_KEYS.map((code) => keyAction(code, 1, step)),
    ...OTHER_KEYS.map((code) => keyAction(code, 0.25, step)),
    mashAction(ARROWS, step),
    mashAction(WASD, step),
    chordAction([...ARROWS, 'KeyA', 'KeyD'], [...ARROWS, 'Space', 'KeyW', 'ShiftLeft'], step),
  ];
  const wheel = action('wheel', 0.4, (dice) => [{ type: 'scroll', dy: dice.pick([-300, 300]) }]);
  const presses = [
    ...(hears.keys ? keys : []),
    ...(hears.pointer ? pointerActions(seen) : []),
    ...(hears.wheel && !player.viewport.touch ? [wheel] : []),
    ...(step.extraKeys ?? []).map((code) => keyAction(code, 4, step)),
    ...targets.map(tapAction),
    ...commands.map(commandAction),
  ];
  return presses.length > 0 ? [...presses, ...mishaps(player)] : [];
}
