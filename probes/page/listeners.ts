import { wrap } from '../patch.ts';

const HEARD = Symbol.for('game-harness.heard');
type View = Window & { [HEARD]?: Set<unknown> };

/** Call it in every frame of the page, before the game's first script. */
export function noteListeners(): void {
  const heard = new Set<unknown>();
  Object.defineProperty(window, HEARD, { value: heard });
  wrap(EventTarget.prototype, 'addEventListener', (real, _target, [type]) => {
    heard.add(type);
    return real();
  });
}

/** Whether the game has ever added a listener of this type, to anything. */
export function isListenedFor(type: string, view: View = window): boolean {
  return view[HEARD]?.has(type) ?? false;
}
