import { dispatch, listen } from '../natives.ts';
import { wrap, wrapConstructor } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import type { Alarm, AudioClock } from './contexts.ts';
import { hasSamples, reportSound } from './sounds.ts';
import type { Wiring } from './wiring.ts';

/** Left to choose, a browser picks the size of a buffer by the sound card. */
const BUFFER_SIZE = 2048;

type ClockOf = (context: BaseAudioContext) => AudioClock | undefined;

/** Sound that the game's own code mixes, as that of an Emscripten build does. */
export function pinProcessors(realm: Realm, wiring: Wiring, clockOf: ClockOf): void {
  wrap(BaseAudioContext.prototype, 'createScriptProcessor', (real, context, [size, inputs = 2, outputs = 2]) => {
    const clock = clockOf(context);
    if (!clock) return real();
    const node = real([size || BUFFER_SIZE, inputs, outputs]);
    const silence = (channels: number): AudioBuffer =>
      context.createBuffer(Math.max(1, channels), node.bufferSize, context.sampleRate);
    const process = processing(realm, wiring, node, silence(inputs), silence(outputs));
    pullWhileConnected(node, wiring, clock, process);
    return node;
  });

  // Only the audio thread can run a worklet's `process`.
  wrapConstructor('AudioWorkletNode', (real, [context, name]) => {
    const node = real();
    if (!clockOf(context)) return node;
    realm.warn(`The AudioWorklet "${name}" does not play on the frame clock, so what it mixes is never heard.`);
    listen(node.port, 'message', () => realm.leak('threads', 'an AudioWorklet sends messages on real time'));
    return node;
  });
}

/** Gives the function that has the game fill one buffer. A sound starts with the first buffer after a silent one. */
function processing(
  realm: Realm,
  wiring: Wiring,
  node: ScriptProcessorNode,
  inputBuffer: AudioBuffer,
  outputBuffer: AudioBuffer,
): (playbackTime: number) => void {
  let wasHeard = false;
  // The real context may run for a moment before it is suspended.
  listen(node, 'audioprocess', (event) => (event.isTrusted ? event.stopImmediatePropagation() : undefined));
  return (playbackTime) => {
    for (let channel = 0; channel < outputBuffer.numberOfChannels; channel++)
      outputBuffer.getChannelData(channel).fill(0);
    dispatch(node, new AudioProcessingEvent('audioprocess', { playbackTime, inputBuffer, outputBuffer }));
    const isHeard = hasSamples(outputBuffer) && wiring.isAudible(node);
    if (isHeard && !wasHeard) reportSound(realm, 'mixed sound');
    wasHeard = isHeard;
  };
}

/** As in a browser, a buffer is asked for one buffer's length before it plays. */
function pullWhileConnected(
  node: ScriptProcessorNode,
  wiring: Wiring,
  clock: AudioClock,
  process: (playbackTime: number) => void,
): void {
  const seconds = node.bufferSize / node.context.sampleRate;
  let next: Alarm | undefined;
  const pullAt = (time: number): void => {
    next = clock.setAlarm(time, () => {
      next = undefined;
      if (!wiring.isConnected(node)) return;
      pullAt(time + seconds);
      process(time + seconds);
    });
  };
  wiring.onConnect(node, () => {
    if (!next) pullAt(clock.currentTime + seconds);
  });
}
