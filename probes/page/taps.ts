import { BRIEF_MS } from '../clock/holds.ts';
import { listen, realSleep } from '../natives.ts';
import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';

const POLL_MS = 10;
/** A tap on these is taken to change no style, so that canvas games do not wait. */
const UNSTYLED = /^(canvas|body|html)$/;

/** What a finger has tapped stays `:active` for 150 ms of wall time. The frame waits that out. */
export function holdTaps({ holds }: Realm, changes: DomChanges): void {
  // Without a doctype, a bare `:active` matches links only.
  const isActive = (): boolean => document.documentElement.matches('html:active');
  listen<PointerEvent>(window, 'click', async ({ isTrusted, pointerType, target }) => {
    if (!isTrusted || pointerType !== 'touch' || UNSTYLED.test((target as Element).localName)) return;
    const finish = holds.block('a tap', { patienceMs: BRIEF_MS });
    for (let waited = 0; waited < BRIEF_MS && isActive(); waited += POLL_MS) await realSleep(POLL_MS);
    changes.touch();
    finish();
  });
}
