// Once a page is being hidden for good, nothing that it says reaches Node, and that is when many games save.
// Its errors wait in session storage for the next document, which takes them out before the game's first script.
import type { Note } from '../../harness/model/probe.ts';
import { listen, parse, stringify } from '../natives.ts';
import type { Realm } from './realm.ts';

const KEY = 'game-harness.last-errors';
const KEEPER = Symbol.for(KEY);
const MOST_KEPT = 10;

/** Gives a function that takes the error back. */
type Keeper = (note: Note) => () => void;

export function carryLastErrors(realm: Realm): void {
  const kept = new Set<Note>();
  const store = (): void => withStorage((storage) => storage.setItem(KEY, stringify([...kept].slice(0, MOST_KEPT))));
  const keeper: Keeper = (note) => {
    kept.add(note);
    if (kept.size <= MOST_KEPT) store();
    return () => {
      kept.delete(note);
      store();
    };
  };
  listen(window, 'pagehide', (event) => {
    if (event.isTrusted) Object.defineProperty(window, KEEPER, { value: keeper, configurable: true });
  });
  // The first document has nothing to inherit.
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (realm.start.time === 0 && document.referrer === '' && entry?.type === 'navigate') return;
  withStorage((storage) => {
    const inherited: (Note & { type: 'error' })[] = parse(storage.getItem(KEY) ?? '[]');
    storage.removeItem(KEY);
    for (const note of inherited) realm.uplink.post({ ...note, inherited: true });
    if (inherited.length > 0) realm.askNode();
  });
}

/** Keeps an error for the next document, if the top page is past reporting it. */
export function keepIfLast(note: Note): ReturnType<Keeper> | undefined {
  return keeperOfTop()?.(note);
}

/** Whether the top page is being hidden for good, and its iframes with it. */
export function isPageGoing(): boolean {
  return keeperOfTop() !== undefined;
}

function keeperOfTop(): Keeper | undefined {
  try {
    return Reflect.get(top as Window, KEEPER);
  } catch {
    // A worker has no top page, and an iframe of another origin may not look at it.
    return undefined;
  }
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {
    // A sandboxed page has none.
  }
}
