import { listen } from '../natives.ts';
import { wrap } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

const AT_REST = new Set<ServiceWorkerState>(['activated', 'redundant']);

/** Time holds while a service worker installs. Requests then bypass it, so that the barrier sees what is loaded. */
export function holdServiceWorkers(realm: Realm): void {
  const { holds } = realm;
  const containers = globalThis.ServiceWorkerContainer?.prototype;

  function holdInstall({ installing, active }: ServiceWorkerRegistration): void {
    if (!installing) return;
    const finish = holds.block("a service worker's install");
    listen(installing, 'statechange', () => {
      // A new version waits behind the one that is active.
      if (AT_REST.has(installing.state) || (installing.state === 'installed' && active)) finish();
    });
  }

  /** Node does not see this load, and most games swallow its failure. */
  function reportMissing(url: URL, error: Error): never {
    const [, status] = /bad HTTP response code \((\d+)\)/.exec(error.message) ?? [];
    const message = `Failed to load ${url.pathname}: ${status}`;
    if (status) realm.uplink.post({ type: 'error', kind: 'load', message, url: url.href });
    realm.askNode();
    throw error;
  }

  wrap(containers, 'register', async (real, container, [url]) => {
    listen(container, 'message', () => realm.leak('threads', 'a service worker sends messages on real time'));
    const registering = real().catch((error) => reportMissing(new URL(url, document.baseURI), error));
    const registration = await holds.blocking(registering, 'registering a service worker');
    holdInstall(registration);
    return registration;
  });
  wrap(containers, 'getRegistration', (real) => holds.inOrder(real(), 'looking for a service worker'));
  wrap(containers, 'getRegistrations', (real) => holds.inOrder(real(), 'looking for service workers'));
}
