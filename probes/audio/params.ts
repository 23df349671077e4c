import { wrap, wrapGetter, wrapSetter } from '../patch.ts';

interface Change {
  time: number;
  value: number;
  /** How the value gets there: at once, on a ramp that ends at `time`, or approaching from `time` at this constant. */
  how: 'set' | 'linear' | 'exponential' | number;
}

interface Timeline {
  initial: number;
  changes: Change[];
}

/** Enough for any envelope. A parameter that is set on every frame must not grow without end. */
const MOST_CHANGES = 64;

function valueAt({ initial, changes }: Timeline, time: number): number {
  let value = initial;
  let since = Math.min(time, changes[0]?.time ?? 0);
  for (const [index, change] of changes.entries()) {
    if (change.time > time) {
      const part = (time - since) / (change.time - since);
      if (change.how === 'linear') return value + (change.value - value) * part;
      return change.how === 'exponential' && value * change.value > 0 ? value * (change.value / value) ** part : value;
    }
    const until = Math.min(time, changes[index + 1]?.time ?? time);
    const left = typeof change.how === 'number' && change.how > 0 ? Math.exp((change.time - until) / change.how) : 0;
    value = change.value + (value - change.value) * left;
    since = change.time;
  }
  return value;
}

/** The automation of audio parameters, on game time. The real audio thread is stopped, so it would never move them. */
export class Params {
  private readonly timelines = new WeakMap<AudioParam, Timeline>();
  private readonly clocks = new WeakMap<AudioParam, BaseAudioContext>();
  private readonly realValue = Object.getOwnPropertyDescriptor(AudioParam.prototype, 'value')?.get as () => number;

  constructor() {
    const params = AudioParam.prototype;
    const follow = (method: keyof AudioParam, change: (...args: number[]) => Change): void =>
      wrap(params, method as 'setValueAtTime', (real, param, args) => {
        const initial = this.realValue.call(param);
        const result = real();
        this.add(param, initial, change(...args));
        return result;
      });
    follow('setValueAtTime', (value = 0, time = 0) => ({ time, value, how: 'set' }));
    follow('linearRampToValueAtTime', (value = 0, time = 0) => ({ time, value, how: 'linear' }));
    follow('exponentialRampToValueAtTime', (value = 0, time = 0) => ({ time, value, how: 'exponential' }));
    follow('setTargetAtTime', (value = 0, time = 0, constant = 0) => ({ time, value, how: constant }));
    follow('setValueCurveAtTime', (curve, time = 0) => ({
      time,
      value: Math.max(...(curve as unknown as number[]).slice(0, 1000)),
      how: 'set',
    }));
    wrap(params, 'cancelScheduledValues', (real, param, [from]) => {
      const timeline = this.timelines.get(param);
      if (timeline) timeline.changes = timeline.changes.filter(({ time }) => time < from);
      return real();
    });
    wrapSetter(params, 'value', (real, param, value) => {
      real(value);
      const initial = this.realValue.call(param);
      if (this.timelines.has(param)) this.add(param, initial, { time: this.nowOf(param), value: initial, how: 'set' });
    });
    wrapGetter(params, 'value', (real, param) => {
      const timeline = this.timelines.get(param);
      return timeline && this.clocks.has(param) ? Math.fround(valueAt(timeline, this.nowOf(param))) : real;
    });

    // A parameter does not know its context. Its node does.
    const owners: [object, ...string[]][] = [
      [GainNode.prototype, 'gain'],
      [OscillatorNode.prototype, 'frequency', 'detune'],
      [AudioBufferSourceNode.prototype, 'playbackRate', 'detune'],
      [StereoPannerNode.prototype, 'pan'],
      [BiquadFilterNode.prototype, 'frequency', 'gain'],
    ];
    for (const [prototype, ...keys] of owners) {
      for (const key of keys) {
        wrapGetter(prototype as GainNode, key as 'gain', (param, node) => {
          if (node.context instanceof AudioContext) this.clocks.set(param, node.context);
          return param;
        });
      }
    }
  }

  /** Whether it is zero now and nothing will raise it. One that is fading out has gone when it is this faint. */
  staysSilent(gain: AudioParam): boolean {
    const now = this.nowOf(gain);
    const changes = this.timelines.get(gain)?.changes ?? [];
    const coming = changes.filter(
      ({ time, how }, index) => time > now || (typeof how === 'number' && index === changes.length - 1),
    );
    return [gain.value, ...coming.map(({ value }) => value)].every((value) => Math.abs(value) < 1e-4);
  }

  private nowOf(param: AudioParam): number {
    return this.clocks.get(param)?.currentTime ?? 0;
  }

  private add(param: AudioParam, initial: number, change: Change): void {
    const timeline = this.timelines.get(param) ?? { initial, changes: [] };
    this.timelines.set(param, timeline);
    const { changes } = timeline;
    changes.splice(changes.findLastIndex(({ time }) => time <= change.time) + 1, 0, change);
    if (changes.length > MOST_CHANGES && (changes[1] as Change).time <= this.nowOf(param)) {
      timeline.initial = (changes.shift() as Change).value;
    }
  }
}
