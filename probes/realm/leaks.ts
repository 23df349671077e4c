import { listen } from '../natives.ts';
import { wrap, wrapConstructor } from '../patch.ts';
import type { Realm } from './realm.ts';
import { reportUnusable } from './unusable.ts';

/** Browsers refuse this port without trying it, so a socket to it fails as one does with no network. */
const NOWHERE = 'ws://127.0.0.1:1/';

/** Without its query, which often differs from run to run. */
const nameOf = (url: string): string => url.split('?')[0] ?? url;

/** Names the game's lines to the real world, and keeps frames to real time while one is open. */
export function watchLeaks(realm: Realm): void {
  const closers = new WeakMap<object, () => void>();
  const open = <Line extends object>(line: Line, kind: string, detail: string): Line => {
    closers.set(line, realm.openLeak(kind, detail));
    return line;
  };

  wrapConstructor('WebSocket', (real, [address, ...rest]) => {
    const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
    if (realm.config.offline && url && url.host !== new URL(origin, NOWHERE).host) {
      realm.leak('socket', `a WebSocket to ${nameOf(url.href)}, which offline blocks`);
      const refused = real([NOWHERE, ...rest]);
      listen(refused, 'close', realm.holds.block('a refused socket'));
      return Object.defineProperty(refused, 'url', { value: url.href });
    }
    const socket = real();
    listen(socket, 'close', realm.openLeak('socket', `a WebSocket to ${nameOf(socket.url)}`));
    return socket;
  });

  wrapConstructor('EventSource', (real) => {
    const source = real();
    listen(source, 'error', () => (source.readyState === source.CLOSED ? closers.get(source)?.() : undefined));
    return open(source, 'stream', `an EventSource from ${nameOf(source.url)}`);
  });
  wrapConstructor('RTCPeerConnection', (real) => open(real(), 'socket', 'a WebRTC connection'));
  wrapConstructor('WebTransport', (real) => open(real(), 'socket', 'a WebTransport connection'));
  wrapConstructor('SharedWorker', (real, [url]) => {
    const worker = real();
    listen(worker, 'error', () => reportUnusable(realm, url, 'script'));
    return open(worker, 'threads', 'a shared worker runs on real time');
  });

  const nameOnCall = <Owner extends object>(
    owner: Owner | undefined,
    method: keyof Owner,
    kind: string,
    detail: string,
  ): void =>
    wrap(owner, method, (real) => {
      realm.leak(kind, detail);
      return real();
    });
  nameOnCall(globalThis.LockManager?.prototype, 'request', 'threads', 'a Web Lock is granted on real time');
  nameOnCall(Blob.prototype, 'stream', 'stream', "a Blob's stream is read on real time");
  nameOnCall(globalThis.MediaDevices?.prototype, 'getUserMedia', 'stream', 'a camera or microphone runs on real time');

  wrap(Atomics as { waitAsync?(): { async: boolean; value: Promise<string> } }, 'waitAsync', (real) => {
    const wait = real();
    if (wait.async) void wait.value.then(realm.openLeak('threads', 'Atomics.waitAsync waits on real time'));
    return wait;
  });

  const closables: ({ close(): void } | undefined)[] = [
    EventSource.prototype,
    globalThis.RTCPeerConnection?.prototype,
    globalThis.WebTransport?.prototype,
  ];
  for (const prototype of closables) {
    wrap(prototype, 'close', (real, line) => {
      closers.get(line)?.();
      real();
    });
  }
}
