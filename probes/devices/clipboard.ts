import { listen } from '../natives.ts';
import { wrap } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

/** Every page of a browser has the same clipboard, so Node has to know when it is no longer empty. */
export function watchClipboard(realm: Realm): void {
  const copied = (): void => realm.uplink.post({ type: 'copied' });
  for (const type of ['copy', 'cut']) listen(window, type, copied);
  for (const method of ['write', 'writeText'] as const) {
    wrap(globalThis.Clipboard?.prototype, method as 'write', (real) => {
      copied();
      return real();
    });
  }
}
