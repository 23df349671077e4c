// The probe of a page or an iframe. It runs before the game's first script.
import { type ProbeConfig, START_TIME_METRIC } from '../harness/model/probe.ts';
import { holdPageLoads, watchTripwire } from './clock/page-loads.ts';
import { installScene } from './engines/index.ts';
import { silenceHotReload } from './hot-reload.ts';
import { errorNote } from './realm/errors.ts';
import { installCommon } from './realm/install.ts';
import { Outbox } from './realm/outbox.ts';
import { Realm } from './realm/realm.ts';
import { serveNode } from './run/api.ts';

declare const config: ProbeConfig;

function startTime(): number {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return Number(navigation?.serverTiming?.find(({ name }) => name === START_TIME_METRIC)?.description ?? 0);
}

if (window === window.top) {
  const time = startTime();
  const outbox = new Outbox();
  const realm = new Realm(config, outbox, { time, stream: time === 0 ? '' : `at ${time}` });
  outbox.gameTime = () => realm.clock.time;
  installCommon(realm);
  watchTripwire(realm);
  if (config.clock === 'virtual') holdPageLoads(realm);
  const scene = installScene({
    drawing: realm.drawing,
    emit: (event) => realm.uplink.post({ type: 'event', event }),
    error(error) {
      realm.uplink.post(errorNote('uncaught', error));
      realm.askNode();
    },
  });
  serveNode(realm, outbox, scene);
  silenceHotReload();
}
