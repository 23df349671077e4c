import { sourceOf } from '../clock/requests.ts';
import { dispatch, whenSettled } from '../natives.ts';
import { wrap, wrapGetter, wrapSetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import { reportUnusable } from '../realm/unusable.ts';
import { type Alarm, type AudioClock, pinAudioContexts } from './contexts.ts';
import { pinProcessors } from './processors.ts';
import { hasSamples, reportSound, soundName } from './sounds.ts';
import type { Wiring } from './wiring.ts';

/** A sound that starts at zero volume is listened to again this often, in seconds, in case it fades in. */
const LISTEN_EVERY = 0.1;

interface Playing {
  startAt: number;
  stopAt: number;
  /** Where in the buffer it starts and how much it plays, in the buffer's seconds. */
  offset: number;
  duration: number;
  hearing?: Alarm;
  ending?: Alarm;
  ended?: boolean;
}

function nameOf(node: AudioScheduledSourceNode): string {
  if (node instanceof OscillatorNode) return `${node.type} ${Math.round(node.frequency.value)} Hz`;
  const buffer = node instanceof AudioBufferSourceNode ? node.buffer : null;
  const url = buffer && sourceOf.get(buffer);
  return url ? soundName(url) : `buffer ${(buffer?.duration ?? 0).toFixed(2)} s`;
}

/** Engines unlock sound by playing an empty buffer, which nobody hears. */
function hasSignal(node: AudioScheduledSourceNode): boolean {
  if (!(node instanceof AudioBufferSourceNode)) return node instanceof OscillatorNode;
  return node.buffer !== null && hasSamples(node.buffer);
}

function endOf(node: AudioScheduledSourceNode, { startAt, stopAt, offset, duration }: Playing): number {
  if (!(node instanceof AudioBufferSourceNode)) return stopAt;
  const length = node.loop ? duration : Math.min(duration, Math.max(0, (node.buffer?.duration ?? 0) - offset));
  const rate = Math.abs(node.playbackRate.value) * 2 ** (node.detune.value / 1200);
  return Math.min(stopAt, length === 0 ? startAt : startAt + length / rate);
}

/** Tells when a Web Audio sound can first be heard. On the frame clock, it also starts and ends sounds on game time. */
export function followSounds(realm: Realm, wiring: Wiring): void {
  const clockOf = realm.config.clock === 'virtual' ? pinAudioContexts(realm) : () => undefined;
  const playing = new WeakMap<AudioScheduledSourceNode, Playing>();

  function listenAt(time: number, node: AudioScheduledSourceNode, play: Playing, clock: AudioClock): void {
    play.hearing = clock.setAlarm(time, () => {
      if (play.stopAt <= play.startAt) return;
      if (!wiring.isAudible(node)) listenAt(clock.currentTime + LISTEN_EVERY, node, play, clock);
      else if (hasSignal(node)) reportSound(realm, nameOf(node));
    });
  }

  function scheduleEnd(node: AudioScheduledSourceNode): void {
    const play = playing.get(node);
    const clock = clockOf(node.context);
    if (!play || !clock || play.ended) return;
    clock.cancel(play.ending);
    const end = endOf(node, play);
    if (end === Number.POSITIVE_INFINITY) return;
    play.ending = clock.setAlarm(end, () => {
      play.ended = true;
      clock.cancel(play.hearing);
      dispatch(node, new Event('ended'));
    });
  }

  // The real node is never started: a suspended context would keep it, and its buffer, for ever.
  function start(real: () => void, node: AudioScheduledSourceNode, args: (number | undefined)[]): void {
    const [when = 0, offset = 0, duration = Number.POSITIVE_INFINITY] = args;
    const clock = clockOf(node.context);
    if (!clock || args.some((value) => value !== undefined && !(value >= 0 && Number.isFinite(Number(value))))) {
      real();
      if (!clock && node.context.state === 'running' && wiring.isAudible(node) && hasSignal(node))
        reportSound(realm, nameOf(node));
      return;
    }
    if (playing.has(node)) throw new DOMException('cannot call start more than once.', 'InvalidStateError');
    clock.wake();
    const play: Playing = {
      startAt: Math.max(when, clock.currentTime),
      stopAt: Number.POSITIVE_INFINITY,
      offset,
      duration,
    };
    playing.set(node, play);
    listenAt(play.startAt, node, play, clock);
    scheduleEnd(node);
  }

  wrap(AudioScheduledSourceNode.prototype, 'start', start);
  wrap(AudioBufferSourceNode.prototype, 'start', start);
  wrap(AudioScheduledSourceNode.prototype, 'stop', (real, node, [when = 0]) => {
    const play = playing.get(node);
    if (!play) return real();
    if (when < 0) throw new RangeError(`The stop time provided (${when}) is less than the minimum bound (0).`);
    play.stopAt = Math.max(when, node.context.currentTime);
    scheduleEnd(node);
  });
  for (const key of ['loop', 'buffer'] as const) {
    wrapSetter(AudioBufferSourceNode.prototype, key, (real, node, value) => {
      real(value);
      scheduleEnd(node);
    });
  }

  if (realm.config.clock === 'real') return;
  holdDecoding(realm);
  pinProcessors(realm, wiring, clockOf);
  wrapGetter(AnalyserNode.prototype, 'frequencyBinCount', (count) => {
    realm.warn('An AnalyserNode reads silence on the frame clock.');
    return count;
  });
}

function holdDecoding(realm: Realm): void {
  wrap(BaseAudioContext.prototype, 'decodeAudioData', (real, _, [bytes, onDecoded, onFailed]) => {
    const url = sourceOf.get(bytes);
    // Bytes that have been decoded before are gone, which is no fault of the file's.
    const isSpent = Reflect.get(Object(bytes), 'detached') === true;
    const decoding = real([bytes]);
    if (url && !isSpent)
      whenSettled(
        decoding,
        () => {},
        () => reportUnusable(realm, url, 'audio'),
      );
    const decoded = realm.holds.inOrder(decoding, 'decoding a sound');
    const name = (buffer: AudioBuffer): void => {
      if (url) sourceOf.set(buffer, url);
      onDecoded?.(buffer);
    };
    // With a failure callback, the browser does not count the rejection as unhandled.
    if (onFailed) {
      whenSettled(decoded, name, onFailed as (error: unknown) => void);
      return decoded;
    }
    return decoded.then((buffer) => {
      name(buffer);
      return buffer;
    });
  });
}
