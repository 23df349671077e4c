import type { Realm } from './realm.ts';

/** Tells of a file of the game's own that the browser could not use. Node adds nothing if it has seen the load fail. */
export function reportUnusable(realm: Realm, address: string | URL, as: string): void {
  const url = new URL(address, globalThis.document?.baseURI ?? location.href);
  if (url.origin !== origin) return;
  realm.uplink.post({ type: 'unusable', url: url.href, as });
  realm.askNode();
}
