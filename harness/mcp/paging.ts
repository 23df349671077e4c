// Reading the journal a page at a time. Whatever a cursor passes over is counted.
import * as z from 'zod';
import type { Stamped } from '../model/journal.ts';
import type { Recent } from '../run/session/journal.ts';
import { HarnessError } from '../support/errors.ts';
import { count } from './arguments.ts';

export const LEVELS = ['debug', 'info', 'warn', 'error'] as const;

export const cursor = count.describe("The last answer's `cursor`, to get only what has come since.");
export const since = z.number().optional().describe('Only entries after this wall-clock time, in epoch milliseconds.');
export const level = z.enum(LEVELS).optional();

export interface Page<Entry> {
  entries: Entry[];
  /** Where to go on from. */
  cursor: number;
  /** Entries that match and did not fit. */
  more?: number;
  /** Entries that are no longer kept: a flood pushed them out, or they were an earlier start's. */
  missed?: number;
}

export interface PageRequest<Entry> {
  cursor?: number;
  since?: number;
  most: number;
  matches?(entry: Entry): boolean;
}

/** `first` is the cursor of the list's first entry. */
export function pageOf<Entry extends Stamped>(
  list: Recent<Entry>,
  first: number,
  request: PageRequest<Entry>,
): Page<Entry> {
  const { cursor: from = first, since: after = Number.NEGATIVE_INFINITY, most, matches = () => true } = request;
  const end = first + list.total;
  if (from > end)
    throw new HarnessError('usage', `The cursor ${from} is not one of this game's, whose newest is ${end}.`);
  const { entries } = list.since(Math.max(0, from - first));
  const start = end - entries.length;
  const wanted = entries.flatMap((entry, index) =>
    entry.time > after && matches(entry) ? { entry, at: start + index } : [],
  );
  return {
    entries: wanted.slice(0, most).map(({ entry }) => entry),
    cursor: wanted[most]?.at ?? end,
    ...(wanted.length > most && { more: wanted.length - most }),
    ...(start > from && { missed: start - from }),
  };
}
