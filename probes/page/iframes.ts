import { BRIEF_MS } from '../clock/holds.ts';
import { isHeld } from '../clock/requests.ts';
import { listen, send } from '../natives.ts';
import { Follower, lead } from '../realm/follower.ts';
import { Following } from '../realm/following.ts';
import { type Down, intercepted, MARK, type Up } from '../realm/line.ts';
import type { Realm } from '../realm/realm.ts';
import { withDocument } from './documents.ts';
import type { DomChanges } from './dom-changes.ts';

/** In an iframe: introduces it to its parent, which steps it from then on. */
export function followParent(): Following {
  let port: MessagePort;
  const tell = (message: Up): void => send(port, message);
  const following = new Following(tell);
  listen(window, 'beforeunload', () => tell({ kind: 'leaving' }));
  listen(window, 'pagehide', () => tell({ kind: 'gone' }));
  withDocument(() => {
    const { port1, port2 } = new MessageChannel();
    port = port1;
    port.onmessage = ({ data }: MessageEvent<Down>) => following.receive(data);
    window.parent.postMessage({ [MARK]: 'hello' }, '*', [port2]);
  });
  return following;
}

/** Steps a document's iframes, and holds time while one loads. */
export function leadIframes(realm: Realm, changes: DomChanges): void {
  const { holds } = realm;
  const followers = new Set<Follower>();
  const byWindow = new Map<Window, Follower>();
  /** Ends the wait for an iframe's next document. */
  const awaited = new Map<Window, () => void>();
  /** Iframes of other origins that have loaded. One that never says hello is in a process where we have no probe. */
  const unconfirmed = new Map<Window, string>();
  const addressSeen = new WeakMap<Element, string>();

  function arrived(child: Window): void {
    awaited.get(child)?.();
    awaited.delete(child);
  }

  function expect(child: Window, patienceMs?: number): void {
    if (realm.config.clock === 'real' || awaited.has(child)) return;
    awaited.set(child, holds.block("an iframe's load", { patienceMs, onGivenUp: () => arrived(child) }));
    // So that Node knows the time at which the new document starts.
    realm.askNode();
  }

  function drop(child: Window): void {
    const follower = byWindow.get(child);
    byWindow.delete(child);
    if (follower) followers.delete(follower);
    follower?.release();
  }

  listen<MessageEvent>(window, 'message', (event) => {
    const [port] = event.ports;
    const child = event.source as Window | null;
    if (!intercepted(event) || !port || !child) return;
    drop(child);
    const follower = new Follower(realm, "an iframe's frame", (message) => send(port, message));
    port.onmessage = ({ data }: MessageEvent<Up>) => {
      if (data.kind === 'leaving') expect(child, BRIEF_MS);
      else if (data.kind !== 'gone') follower.receive(data);
      else if (byWindow.get(child) === follower) drop(child);
    };
    byWindow.set(child, follower);
    followers.add(follower);
  });

  const addressOf = (iframe: HTMLIFrameElement): string => iframe.srcdoc || iframe.src;

  function onLoad({ target }: Event): void {
    if (!(target instanceof HTMLIFrameElement) || !target.contentWindow) return;
    const child = target.contentWindow;
    addressSeen.set(target, addressOf(target));
    arrived(child);
    realm.stir(2);
    const runsScripts = !target.hasAttribute('sandbox') || target.sandbox.contains('allow-scripts');
    if (runsScripts && !target.contentDocument) unconfirmed.set(child, target.src);
  }
  withDocument(() => listen(document, 'load', onLoad));

  changes.onChange(() => {
    for (const child of [...byWindow.keys(), ...awaited.keys()]) {
      if (!child.closed) continue;
      drop(child);
      arrived(child);
    }
    for (const iframe of document.getElementsByTagName('iframe')) {
      const address = addressOf(iframe);
      if (addressSeen.get(iframe) === address || !iframe.contentWindow) continue;
      addressSeen.set(iframe, address);
      const isOwn = iframe.srcdoc !== '' || address.startsWith(`${origin}/`) || address.startsWith('blob:');
      const mayLoad = isOwn || (address.startsWith('http') && !isHeld(realm, address));
      if (mayLoad && iframe.loading !== 'lazy') expect(iframe.contentWindow, isOwn ? undefined : BRIEF_MS);
    }
  });

  lead(realm, followers);
  realm.participants.push({
    afterFrame() {
      for (const [child, address] of unconfirmed) {
        if (!byWindow.has(child) && !child.closed) realm.openLeak('iframe', `the iframe ${address} runs on real time`);
        unconfirmed.delete(child);
      }
      return undefined;
    },
  });
}
