import type { Rect } from '../../../harness/model/geometry.ts';
import type { LiveNode } from '../node.ts';
import type { Surface } from '../page/surface.ts';

/** Text that was drawn or laid out in one go. */
export interface Piece {
  text: string;
  surface: Surface;
  /** On its surface. */
  extent: Rect | undefined;
  /** What it belongs to. Text on a canvas has neither. */
  node?: LiveNode;
  element?: Element;
}

/** Pieces that a player reads as one. */
export interface TextLine {
  text: string;
  /** As the page's source has it, where CSS changes its case. */
  written?: string;
  /** It is part of a document, where a phrase may run on into the next line. */
  flows?: boolean;
  pieces: Piece[];
}

export const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

// Scripts that are written without spaces have no edges of words to look for.
const WORD = '(?![\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{scx=Thai}])[\\p{L}\\p{N}\\p{M}_]';
const isWordy = (character = ''): boolean => new RegExp(WORD, 'u').test(character);

/** Finds a phrase as whole words, and numbers whole: `10` is not in `100`, `10.5`, `1,10` or `-10`. */
export function wholeWords(phrase: string, flags = ''): RegExp {
  const text = tidy(phrase);
  const characters = [...text];
  const before = isWordy(characters[0]) ? `(?<!${WORD})` : '';
  const after = isWordy(characters.at(-1)) ? `(?!${WORD})` : '';
  const numberBefore = /^\d/.test(text) ? `(?<!\\d[.,]|(?<!${WORD})[\\-−])` : '';
  const numberAfter = /\d$/.test(text) ? '(?![.,]\\d)' : '';
  const literal = text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`${numberBefore}${before}${literal}${after}${numberAfter}`, `u${flags}`);
}
