import type { Realm } from '../realm/realm.ts';
import type { DomChanges } from './dom-changes.ts';

/** The browser counts a `<meta http-equiv="refresh">` down by itself, and nothing calls that off. */
export function nameTimedRefresh(realm: Realm, changes: DomChanges): void {
  let isNamed = false;
  changes.onChange(() => {
    if (isNamed || ![...document.getElementsByTagName('meta')].some(isTimedRefresh)) return;
    isNamed = true;
    realm.openLeak('refresh', 'a <meta http-equiv="refresh"> counts down on real time');
  });
}

function isTimedRefresh({ httpEquiv, content }: HTMLMetaElement): boolean {
  return httpEquiv.toLowerCase() === 'refresh' && Number.parseInt(content, 10) > 0;
}
