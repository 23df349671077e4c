import type { Note } from '../../harness/model/probe.ts';
import { hop, listen } from '../natives.ts';
import { describe } from './console.ts';
import { keepIfLast } from './last-errors.ts';
import type { Realm } from './realm.ts';

export function errorNote(kind: 'uncaught' | 'rejection', thrown: unknown, place = ''): Note {
  const stack = thrown instanceof Error && typeof thrown.stack === 'string' ? thrown.stack : '';
  return { type: 'error', kind, message: describe(thrown), stack: `${stack}\n${place}` };
}

export function placeOf({ filename, lineno, colno }: ErrorEvent): string {
  return `at ${filename}:${lineno}:${colno}`;
}

/**
 * Node hears of uncaught errors from the browser, which knows more about them than a page does. The probe stops the
 * frame for them, and reports those that the browser keeps quiet about: the ones a game's own handler swallowed.
 * A worker has no such line to Node, and reports them all.
 */
export function watchErrors(realm: Realm, reportAll: boolean): void {
  const seen: { event: Event; note: Note }[] = [];

  function see(event: Event, note: Note): void {
    // A page that is leaving, as one that reloads on any error is, has no task of the realm's left to report after.
    if (seen.push({ event, note }) === 1) void hop().then(() => realm.halted && report());
  }

  function report(): undefined {
    if (seen.length === 0) return;
    for (const { event, note } of seen.splice(0)) if (reportAll || event.defaultPrevented) realm.uplink.post(note);
  }

  listen<ErrorEvent>(globalThis, 'error', (event) => {
    realm.askNode();
    if (!(event instanceof ErrorEvent) || !event.isTrusted) return;
    const note = errorNote('uncaught', event.error ?? event.message, placeOf(event));
    see(event, note);
    keepIfLast(note);
  });
  listen<PromiseRejectionEvent>(globalThis, 'unhandledrejection', (event) => {
    realm.askNode();
    if (event.isTrusted) see(event, errorNote('rejection', event.reason));
  });

  realm.participants.push({ afterTask: report });
}
