// A check may walk ten thousand nodes on every frame, and nearly all are leaves of no interest. These loops pass over
// them. They are small and written out, because V8 then compiles them to something much faster than a general walk.
import type { Outline, Reader } from './realm.ts';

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

/** Passes over those whose id, name and type all differ from the word in length or in their first letter. */
export function skipUnlike(word: string): Skip {
  const outline = { length: word.length, initial: initialOf(word) };
  return (reader, siblings, from) =>
    reader.nextAlike?.(siblings, from, outline) ?? nextAlike(reader, siblings, from, outline);
}

export function isAlike(text: string | undefined, { length, initial }: Outline): boolean {
  return typeof text === 'string' && text.length === length && initialOf(text) === initial;
}

function nextAlike(reader: Reader, siblings: readonly unknown[], from: number, outline: Outline): number {
  let at = from;
  for (; at < siblings.length; at++) {
    const raw = siblings[at];
    if (!raw || isAlike(reader.name(raw), outline) || isAlike(reader.type?.(raw), outline)) break;
    if (reader.id?.(raw)?.length === outline.length || reader.children?.(raw)?.length) break;
  }
  return at;
}

/** The same for a letter in either case, and for all that are not ASCII. */
function initialOf(text: string): number {
  return Math.min(text.charCodeAt(0) | 32, 128);
}
