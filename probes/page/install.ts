import { FENCE_KEY } from '../../harness/model/probe.ts';
import { followMediaElements } from '../audio/elements.ts';
import { Params } from '../audio/params.ts';
import { followSounds } from '../audio/sources.ts';
import { Wiring } from '../audio/wiring.ts';
import { watchClipboard } from '../devices/clipboard.ts';
import { emulateGamepads } from '../devices/gamepads.ts';
import { pinPointerLock } from '../devices/pointer-lock.ts';
import { emulateVisibility } from '../devices/visibility.ts';
import { listen } from '../natives.ts';
import { wrap } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import { installDoor } from '../record/door.ts';
import { pinAnimations } from './animations.ts';
import { deferAsyncScripts } from './async-scripts.ts';
import { DomChanges } from './dom-changes.ts';
import { nameLateEmbeds } from './embeds.ts';
import { leadIframes } from './iframes.ts';
import { loadLazyImages } from './lazy-images.ts';
import { holdPageLoads, watchTripwire } from './loads.ts';
import { pinObservers } from './observers.ts';
import { nameTimedRefresh } from './refresh.ts';
import { Rendering } from './rendering.ts';
import { holdHistory, pinViewTransitions } from './screens.ts';
import { holdServiceWorkers } from './service-workers.ts';
import { holdTaps } from './taps.ts';
import { tryStyleFiles } from './unusable-files.ts';

/** Patches what a document has and a worker has not. */
export function installPage(realm: Realm): DomChanges {
  if (realm.config.recorded) installDoor(realm);
  const changes = new DomChanges(realm);
  listen<KeyboardEvent>(window, 'keyup', (event) =>
    event.key === FENCE_KEY ? event.stopImmediatePropagation() : undefined,
  );
  const imageFiles = new Set<string>();
  // First, as the tripwire keeps its reports from later listeners.
  tryStyleFiles(realm, imageFiles);
  watchTripwire(realm);
  watchClipboard(realm);
  leadIframes(realm, changes);
  emulateVisibility(realm);
  emulateGamepads(realm);
  pinPointerLock(realm);
  followSounds(realm, new Wiring(new Params()));
  followMediaElements(realm, changes);
  if (realm.config.clock === 'real') return changes;

  const rendering = new Rendering(realm, changes);
  pinAnimations(realm, changes, rendering);
  pinViewTransitions(realm, changes, rendering);
  holdHistory(realm);
  holdTaps(realm, changes);
  pinObservers(realm, changes, rendering);
  holdPageLoads(realm, imageFiles);
  loadLazyImages(realm, changes, rendering);
  nameTimedRefresh(realm, changes);
  nameLateEmbeds(realm, changes);
  deferAsyncScripts(realm);
  holdServiceWorkers(realm);
  const changingScreen = (real: () => Promise<void>): Promise<void> =>
    realm.holds.blocking(real(), 'a change of full screen').finally(() => rendering.want());
  wrap(Element.prototype, 'requestFullscreen', changingScreen);
  wrap(Document.prototype, 'exitFullscreen', changingScreen);
  return changes;
}
