// Which kinds of input a page listens for. A monkey that presses what nothing hears has tested nothing.
import type { Glance } from '../../harness/model/monkey.ts';
import { views } from '../engines/realm.ts';
import { isListenedFor } from '../page/listeners.ts';

const KEYS = ['keydown', 'keyup', 'keypress', 'input'];
const POINTER = [
  ...['pointer', 'mouse'].flatMap((device) => ['down', 'up', 'move'].map((action) => device + action)),
  ...['touchstart', 'touchend', 'touchmove', 'click', 'dblclick', 'contextmenu', 'dragstart'],
];
const WHEEL = ['wheel', 'mousewheel', 'scroll'];

function listensFor(types: string[], view: Window): boolean {
  if (types.some((type) => isListenedFor(type, view))) return true;
  const owners = [view, view.document, ...view.document.querySelectorAll('*')];
  return owners.some((owner) => types.some((type) => Reflect.get(owner, `on${type}`)));
}

export function hearing(): Glance['hears'] {
  const hears = (types: string[]): boolean => views().some((view) => listensFor(types, view));
  return { keys: hears(KEYS), pointer: hears(POINTER), wheel: hears(WHEEL) };
}
