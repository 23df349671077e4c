// A check may walk ten thousand nodes on every frame, and nearly all are leaves of no interest. These loops pass over
// them. They are small and written out, because V8 then compiles them to something much faster than a general walk.
import type { Reader } from './realm.ts';

/** Gives the place of the next of `siblings` that has children or might be wanted, or else their number. */
export type Skip = (reader: Reader, siblings: readonly unknown[], from: number) => number;

export const skipNone: Skip = (_reader, _siblings, from) => from;

export const skipWithoutText: Skip = (reader, siblings, from) => {
  let at = from;
  for (; at < siblings.length; at++) {
    const raw = siblings[at];
    if (!raw || reader.text?.(raw) || reader.children?.(raw)?.length) break;
  }
  return at;
};

/** Passes over those whose id and name, and with `orType` their type, differ from the word in length or first letter. */
export function skipUnlike(word: string, orType: boolean): Skip {
  return (reader, siblings, from) => nextAlike(reader, siblings, from, word.length, initialOf(word), orType);
}

function nextAlike(
  reader: Reader,
  siblings: readonly unknown[],
  from: number,
  length: number,
  initial: number,
  orType: boolean,
): number {
  let at = from;
  for (; at < siblings.length; at++) {
    const raw = siblings[at];
    if (!raw) break;
    const name = reader.name(raw);
    if (name?.length === length && initialOf(name) === initial) break;
    const type = orType ? reader.type?.(raw) : undefined;
    if (type?.length === length && initialOf(type) === initial) break;
    const id = reader.id?.(raw);
    if (id?.length === length || reader.children?.(raw)?.length) break;
  }
  return at;
}

/** The same for a letter in either case, and for all that are not ASCII. */
function initialOf(text: string): number {
  return Math.min(text.charCodeAt(0) | 32, 128);
}
