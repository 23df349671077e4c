// Once a page is being hidden for good, nothing that it says reaches Node, and that is when many games save.
// Its errors wait in session storage for the next document, which takes them out before the game's first script.
import type { Note } from '../../harness/model/probe.ts';
import { listen, parse, stringify } from '../natives.ts';
import type { Realm } from './realm.ts';

const KEY = 'game-harness.last-errors';
const MOST_KEPT = 10;

let kept: Note[] | undefined;

export function carryLastErrors(realm: Realm): void {
  listen(window, 'pagehide', (event) => {
    if (event.isTrusted) kept = [];
  });
  // The first document has nothing to inherit.
  if (realm.start.time === 0) return;
  withStorage((storage) => {
    const inherited: Note[] = parse(storage.getItem(KEY) ?? '[]');
    storage.removeItem(KEY);
    for (const note of inherited) realm.uplink.post(note);
    if (inherited.length > 0) realm.askNode();
  });
}

/** Keeps an error for the next document, if this one is past reporting it. */
export function keepIfLast(note: Note): void {
  if (!kept || kept.length >= MOST_KEPT) return;
  kept.push(note);
  withStorage((storage) => storage.setItem(KEY, stringify(kept)));
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {
    // A sandboxed page has none.
  }
}
