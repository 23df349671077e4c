// Which kinds of input a page listens for. A monkey that presses what nothing hears has tested nothing.
import type { Glance } from '../../harness/model/monkey.ts';
import { views } from '../engines/realm.ts';
import { wrap } from '../patch.ts';

const HEARD = Symbol.for('game-harness.heard');
type View = Window & { [HEARD]?: Set<unknown> };

const KEYS = ['keydown', 'keyup', 'keypress', 'input'];
const POINTER = [
  ...['pointer', 'mouse'].flatMap((device) => ['down', 'up', 'move'].map((action) => device + action)),
  ...['touchstart', 'touchend', 'touchmove', 'click', 'dblclick', 'contextmenu', 'dragstart'],
];
const WHEEL = ['wheel', 'mousewheel', 'scroll'];

/** Call it in every frame of the page, before the game's first script. */
export function noteListeners(): void {
  const heard = new Set<unknown>();
  Object.defineProperty(window, HEARD, { value: heard });
  wrap(EventTarget.prototype, 'addEventListener', (real, _target, [type]) => {
    heard.add(type);
    return real();
  });
}

function listensFor(types: string[], view: View): boolean {
  if (types.some((type) => view[HEARD]?.has(type))) return true;
  const owners = [view, view.document, ...view.document.querySelectorAll('*')];
  return owners.some((owner) => types.some((type) => Reflect.get(owner, `on${type}`)));
}

export function hearing(): Glance['hears'] {
  const hears = (types: string[]): boolean => views().some((view) => listensFor(types, view));
  return { keys: hears(KEYS), pointer: hears(POINTER), wheel: hears(WHEEL) };
}
