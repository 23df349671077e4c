import { isHeld } from '../clock/requests.ts';
import { listen } from '../natives.ts';
import type { Realm } from '../realm/realm.ts';
import { withDocument } from './documents.ts';

/**
 * A `<script async>` of the HTML runs whenever it arrives. Deferred, it runs at one of those possible moments: after
 * the parsing, in the order of the tags. The parser lets observers see a tag before it reads the tag's attributes.
 */
export function deferAsyncScripts(realm: Realm): void {
  let deferred: HTMLScriptElement[] = [];

  function restore(): void {
    for (const script of deferred) {
      script.defer = false;
      script.async = true;
    }
    deferred = [];
  }

  function defer(node: Node): void {
    if (!(node instanceof HTMLScriptElement) || !node.hasAttribute('async') || !node.src) return;
    if (!isHeld(realm, node.src)) return;
    if (!node.defer) deferred.push(node);
    node.async = false;
    node.defer = true;
  }

  const observer = new MutationObserver((records) => {
    for (const { addedNodes } of records) addedNodes.forEach(defer);
  });
  withDocument(() => {
    observer.observe(document, { subtree: true, childList: true });
    listen(document, 'readystatechange', () => {
      observer.disconnect();
      restore();
    });
  });
}
