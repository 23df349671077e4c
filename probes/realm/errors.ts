import type { Note } from '../../harness/model/probe.ts';
import { listen } from '../natives.ts';
import { describe } from './console.ts';
import { keepIfLast } from './last-errors.ts';
import type { Realm } from './realm.ts';

export function errorNote(kind: 'uncaught' | 'rejection', thrown: unknown, place = ''): Note {
  const stack = thrown instanceof Error && typeof thrown.stack === 'string' ? thrown.stack : '';
  return { type: 'error', kind, message: describe(thrown), stack: `${stack}\n${place}` };
}

/**
 * Node hears of uncaught errors from the browser, which knows more about them than a page does. The probe stops the
 * frame for them, and reports those that the browser keeps quiet about: the ones a game's own handler swallowed.
 * A worker has no such line to Node, and reports them all.
 */
export function watchErrors(realm: Realm, reportAll: boolean): void {
  const seen: { event: Event; note: Note }[] = [];

  listen<ErrorEvent>(globalThis, 'error', (event) => {
    realm.askNode();
    if (!(event instanceof ErrorEvent) || !event.isTrusted) return;
    const place = `at ${event.filename}:${event.lineno}:${event.colno}`;
    const note = errorNote('uncaught', event.error ?? event.message, place);
    seen.push({ event, note });
    keepIfLast(note);
  });
  listen<PromiseRejectionEvent>(globalThis, 'unhandledrejection', (event) => {
    realm.askNode();
    if (event.isTrusted) seen.push({ event, note: errorNote('rejection', event.reason) });
  });

  realm.participants.push({
    afterTask() {
      if (seen.length === 0) return undefined;
      for (const { event, note } of seen.splice(0)) if (reportAll || event.defaultPrevented) realm.uplink.post(note);
      return undefined;
    },
  });
}
