import { EventGate } from '../clock/event-gate.ts';
import { BRIEF_MS } from '../clock/holds.ts';
import { isHeld } from '../clock/requests.ts';
import { listen } from '../natives.ts';
import type { DomChanges } from '../page/dom-changes.ts';
import { hearFailure } from '../page/unusable-files.ts';
import { wrap, wrapConstructor, wrapGetter, wrapSetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import { isUnlocked } from './contexts.ts';
import { Playback } from './playback.ts';
import { reportSound, soundName } from './sounds.ts';

const LOAD_EVENTS = [
  'loadstart',
  'durationchange',
  'loadedmetadata',
  'loadeddata',
  'canplay',
  'canplaythrough',
  'error',
];
const LAST_EVENTS = ['canplaythrough', 'error'];
const LOCKED = "play() failed because the user didn't interact with the document first.";

const hasSource = (element: HTMLMediaElement): boolean =>
  element.hasAttribute('src') || element.querySelector('source') !== null;

/** `<audio>` loads and plays on game time. `<video>` loads on it, and plays on real time, which is a leak. */
export function followMediaElements(realm: Realm, changes: DomChanges): void {
  const media = HTMLMediaElement.prototype;
  if (realm.config.clock === 'real') {
    wrap(media, 'play', async (real, element) => {
      await real();
      if (!element.muted && element.volume > 0) reportSound(realm, soundName(element.currentSrc));
    });
    return;
  }

  const gate = new EventGate(realm, LOAD_EVENTS, LAST_EVENTS);
  const seeks = new EventGate(realm, ['seeking', 'seeked', 'emptied'], ['seeked', 'emptied']);
  const playbacks = new WeakMap<HTMLMediaElement, Playback>();
  const known = new WeakSet<HTMLMediaElement>();
  const videos = new Set<HTMLMediaElement>();

  function playbackOf(element: HTMLMediaElement): Playback | undefined {
    if (!(element instanceof HTMLAudioElement) || element.srcObject) return undefined;
    if (!playbacks.has(element)) playbacks.set(element, new Playback(realm, element));
    return playbacks.get(element);
  }

  function holdLoad(element: HTMLMediaElement): void {
    const { src } = element;
    // A stream that a script feeds has a blob: address too, and no end.
    const patienceMs = src.startsWith('blob:') || src === '' ? BRIEF_MS : undefined;
    if (!hasSource(element) || element.preload === 'none') gate.cancel(element);
    else if (isHeld(realm, src))
      gate.close(element, 'loading a sound or a video', {
        mayBeEndless: true,
        patienceMs,
        onEnd: () => realm.askNode(),
      });
    else
      for (const type of LAST_EVENTS)
        listen(element, type, realm.openLeak('other-origin', `loads from ${new URL(src).origin}`));
  }

  function started(element: HTMLMediaElement): void {
    if (!known.has(element)) listen(element, 'error', (event) => hearFailure(realm, event));
    known.add(element);
    playbacks.get(element)?.reset();
    holdLoad(element);
  }

  wrapConstructor('Audio', (real) => {
    const element = real();
    started(element);
    return element;
  });
  wrapSetter(media, 'src', (real, element, value) => {
    real(value);
    started(element);
  });
  wrapSetter(media, 'preload', (real, element, value) => {
    real(value);
    if (element.readyState === element.HAVE_NOTHING && !element.error) holdLoad(element);
  });
  wrap(media, 'load', (real, element) => {
    real();
    started(element);
  });

  changes.onChange(() => {
    for (const element of [...document.getElementsByTagName('audio'), ...document.getElementsByTagName('video')]) {
      if (known.has(element)) continue;
      known.add(element);
      const isLoading = element.readyState < element.HAVE_ENOUGH_DATA && element.networkState !== element.NETWORK_IDLE;
      if (isLoading && !element.error && element.networkState !== element.NETWORK_NO_SOURCE) holdLoad(element);
    }
  });

  const { load, pause } = media;
  function whenPlayable(element: HTMLMediaElement): Promise<void> {
    const unplayable = (): DOMException =>
      new DOMException('The element has no supported sources.', 'NotSupportedError');
    if (element.error) return Promise.reject(unplayable());
    if (element.readyState >= element.HAVE_FUTURE_DATA) return Promise.resolve();
    return new Promise((resolve, reject) => {
      element.addEventListener('canplay', () => resolve(), { once: true });
      element.addEventListener('error', () => reject(unplayable()), { once: true });
    });
  }

  function playVideo(element: HTMLMediaElement): void {
    realm.leak('video', 'a video plays on real time');
    videos.add(element);
  }

  wrap(media, 'play', async (real, element) => {
    const playback = playbackOf(element);
    if (!playback) {
      const playing = real();
      if (!element.paused) playVideo(element);
      return playing;
    }
    if (!isUnlocked()) throw new DOMException(LOCKED, 'NotAllowedError');
    if (element.preload === 'none') {
      element.preload = 'auto';
      load.call(element);
    }
    playback.play();
    await whenPlayable(element);
    playback.proceed();
  });
  wrap(media, 'pause', (real, element) => {
    playbacks.get(element)?.pause();
    real();
  });
  wrap(HTMLVideoElement.prototype, 'requestVideoFrameCallback', (real) => {
    realm.leak('video', "a video's frames arrive on real time");
    return real();
  });
  // What starts by its `autoplay` attribute calls none of the above.
  listen(window, 'play', (event) => {
    const { target, isTrusted } = event;
    if (!isTrusted || !(target instanceof HTMLMediaElement)) return;
    if (!playbackOf(target)) return playVideo(target);
    event.stopImmediatePropagation();
    pause.call(target);
    void target.play();
  });

  wrapGetter(media, 'paused', (real, element) => playbacks.get(element)?.paused ?? real);
  wrapGetter(media, 'ended', (real, element) => playbacks.get(element)?.ended ?? real);
  wrapGetter(media, 'currentTime', (real, element) => playbacks.get(element)?.currentTime ?? real);
  wrapSetter(media, 'currentTime', (real, element, value) => {
    const playback = Number.isFinite(Number(value)) ? playbackOf(element) : undefined;
    if (playback) playback.seek(Number(value));
    else {
      real(value);
      if (element.seeking) seeks.close(element, 'seeking in a video', { mayBeEndless: true });
    }
  });

  realm.participants.push({
    isLive() {
      for (const video of videos) if (video.paused) videos.delete(video);
      return videos.size > 0;
    },
  });
}
