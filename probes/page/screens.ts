// Ways for a game to change its screen without leaving its document.
import { BRIEF_MS } from '../clock/holds.ts';
import { listen, whenSettled } from '../natives.ts';
import { wrap } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';
import type { Rendering } from './rendering.ts';

interface Navigation {
  currentEntry: { index: number } | null;
  entries(): { sameDocument: boolean }[];
}

/** Going back or forward is done by the browser's own process, which takes a while. */
export function holdHistory({ holds }: Realm): void {
  const navigation: Navigation | undefined = Reflect.get(window, 'navigation');

  function travel(real: () => void, distance: number): void {
    const entries = navigation?.entries() ?? [];
    const index = (navigation?.currentEntry?.index ?? Number.NaN) + distance;
    // The one entry before the game's is what the harness had in the page. A player's new tab has none to go back to.
    if (index < 0 && window === top && history.length === entries.length + 1) return;
    real();
    if (distance === 0 || !entries[index]?.sameDocument) return;
    listen(window, 'popstate', holds.block('a move in the history', { patienceMs: BRIEF_MS }));
  }
  wrap(History.prototype, 'back', (real) => travel(real, -1));
  wrap(History.prototype, 'forward', (real) => travel(real, 1));
  wrap(History.prototype, 'go', (real, _, [distance = 0]) => travel(real, distance));
}

/** A view transition begins and ends only as the browser renders. Its animations are moved like any others. */
export function pinViewTransitions(realm: Realm, changes: DomChanges, rendering: Rendering): void {
  let running = 0;

  wrap(Document.prototype, 'startViewTransition', (real) => {
    const transition = real();
    // The game's callback may wait for a timer, which cannot fire while time holds.
    const finish = realm.holds.block('a view transition', { patienceMs: BRIEF_MS });
    const began = (): void => {
      changes.touch();
      finish();
    };
    const ended = (): void => void running--;
    running++;
    whenSettled(transition.ready, began, began);
    whenSettled(transition.finished, ended, ended);
    return transition;
  });
  // One rendering finds that the animations have ended, and the game has heard of it by the next.
  const renderTwice = (): Promise<void> => rendering.render().then(() => rendering.render());
  realm.participants.push({ afterFrame: () => (running > 0 ? renderTwice() : undefined) });
}
