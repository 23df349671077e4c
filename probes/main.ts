// The probe of a page or an iframe. It runs before the game's first script.
import { type ProbeConfig, START_TIME_METRIC } from '../harness/model/probe.ts';
import { installScene } from './engines/index.ts';
import { silenceHotReload } from './hot-reload.ts';
import { installOnce } from './page/documents.ts';
import { followParent } from './page/iframes.ts';
import { installPage } from './page/install.ts';
import { noteListeners } from './page/listeners.ts';
import { wasJustLogged } from './realm/console.ts';
import { errorNote } from './realm/errors.ts';
import { installCommon } from './realm/install.ts';
import { carryLastErrors } from './realm/last-errors.ts';
import { watchLastRejections } from './realm/last-rejections.ts';
import { Outbox } from './realm/outbox.ts';
import { Realm, type RealmStart } from './realm/realm.ts';
import { serveNode } from './run/api.ts';

declare const config: ProbeConfig;

const CLOCK = Symbol.for('game-harness.clock');
const isTop = window === window.top;

/** An iframe reads the time from its parent where it may. Any other document is told by Node, in a header. */
function startTime(): number {
  const parentClock = window.frameElement && Reflect.get(window.parent, CLOCK);
  if (parentClock) return parentClock.time;
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return Number(navigation?.serverTiming?.find(({ name }) => name === START_TIME_METRIC)?.description ?? 0);
}

/** Tells an iframe from the others. Its address cannot: the probe may start in its first, blank document. */
function placeOf(frame: Window): string {
  const { parent } = frame;
  if (parent === frame) return '';
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return `${placeOf(parent)} iframe ${siblings.indexOf(frame)}`;
}

function realmStart(): RealmStart {
  const time = startTime();
  const stream = placeOf(window);
  return { time, stream: time === 0 ? stream : `${stream} at ${time}` };
}

installOnce(() => {
  const uplink = isTop ? new Outbox() : followParent();
  const realm = new Realm(config, uplink, realmStart());
  uplink.serve(realm);
  Object.defineProperty(window, CLOCK, { value: realm.clock });
  installCommon(realm);
  if (isTop) carryLastErrors(realm);
  watchLastRejections();
  const changes = installPage(realm);
  const scene = installScene({
    drawing: realm.drawing,
    emit: (event) => uplink.post({ type: 'event', event }),
    error(error) {
      if (wasJustLogged(error)) return;
      uplink.post(errorNote('uncaught', error));
      realm.askNode();
    },
  });
  if (uplink instanceof Outbox) serveNode(realm, uplink, scene, changes);
  // After the probe's own listeners, which are not the game's.
  noteListeners();
  silenceHotReload();
});
