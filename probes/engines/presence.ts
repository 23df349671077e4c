// A game that has no such node differs from one that has stopped telling of its nodes.
import { sources } from './graph.ts';
import type { Reader } from './realm.ts';

/** An engine has a root for as long as it runs. A game's own list may be empty. */
function isTelling(reader: Reader): boolean {
  return reader.isTelling?.() ?? (reader.elements || reader.declared || reader.roots().length > 0);
}

function silenceOf(engine: string): Error {
  return new Error(`${engine === 'hook' ? "the game's hook" : engine} no longer tells of any nodes`);
}

/** Throws unless the engine that a node was seen in can still say that it is absent. */
export function requireEngine(engine: string): void {
  if (!sources().some(({ reader }) => reader.engine === engine && isTelling(reader))) throw silenceOf(engine);
}

/** Throws if the game has had a hook or an engine to tell of its nodes, and has none now. */
export function requireAnyEngine(): void {
  const readers = sources()
    .map(({ reader }) => reader)
    .filter((reader) => !reader.elements);
  if (readers.some(isTelling)) return;
  const former = readers.find((reader) => reader.hasTold ?? reader.game?.() !== undefined);
  if (former) throw silenceOf(former.engine);
}
