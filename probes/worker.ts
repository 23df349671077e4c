// The probe of a dedicated worker. It runs before the worker's first script.
import type { ProbeConfig } from '../harness/model/probe.ts';
import { listen, realFrame } from './natives.ts';
import { wrap } from './patch.ts';
import { Following } from './realm/following.ts';
import { installCommon } from './realm/install.ts';
import { type Down, intercepted, MARK } from './realm/line.ts';
import { Realm } from './realm/realm.ts';
import { splitWorkerName } from './realm/workers.ts';

declare const config: ProbeConfig;

const made = splitWorkerName(self.name);
if (made) {
  Object.defineProperty(self, 'name', { value: made.name, writable: true, configurable: true, enumerable: true });
  const post = self.postMessage.bind(self) as (message: unknown) => void;
  const following = new Following((message) => post({ [MARK]: message }));
  listen<MessageEvent>(self, 'message', (event) => {
    const ours = intercepted<Down>(event);
    if (ours) following.receive(ours);
  });
  wrap(globalThis, 'close', (real) => {
    post({ [MARK]: { kind: 'gone' } });
    real();
  });

  const realm = new Realm(config, following, made.start);
  following.serve(realm);
  installCommon(realm);
  // An OffscreenCanvas reaches the page only with one of the worker's own real frames.
  realm.participants.push({
    async obey({ kind }) {
      if (kind !== 'show' || realm.drawing.stats().calls === 0) return;
      await realFrame();
      await realFrame();
    },
  });
}
