import type { Timer } from '../clock/clock.ts';
import { dispatch } from '../natives.ts';
import { wrap, wrapConstructor, wrapGetter } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';

/** Players' browsers keep sound locked until the first real gesture. */
export const isUnlocked = (): boolean => navigator.userActivation.hasBeenActive;

/** In place of the sound card's, on which the length of every decoded buffer depends. */
const SAMPLE_RATE = 44_100;

export interface Alarm {
  /** In the context's seconds. */
  at: number;
  ring(): void;
  timer?: Timer;
}

/** One AudioContext on game time. The real one stays suspended, since its thread keeps the time of the sound card. */
export class AudioClock {
  state: AudioContextState = isUnlocked() ? 'running' : 'suspended';
  /** The game itself suspended it, so a sound that starts does not wake it. */
  private isPaused = false;
  private playedMs = 0;
  private runningSince: number;
  private readonly alarms = new Set<Alarm>();
  private readonly awaitingUnlock: (() => void)[] = [];

  constructor(
    private readonly realm: Realm,
    private readonly context: AudioContext,
  ) {
    this.runningSince = realm.clock.time;
    if (this.state === 'running') this.announce();
  }

  get currentTime(): number {
    const running = this.state === 'running' ? this.realm.clock.time - this.runningSince : 0;
    return (this.playedMs + running) / 1000;
  }

  /** While sound is locked, its promise waits for a later `resume` that succeeds, as a browser's does. */
  resume(): Promise<void> {
    this.isPaused = false;
    const resumed = new Promise<void>((resolve) => this.awaitingUnlock.push(resolve));
    this.wake();
    return resumed;
  }

  wake(): void {
    if (!isUnlocked() || this.isPaused || this.state === 'closed') return;
    this.become('running');
    for (const resolve of this.awaitingUnlock.splice(0)) resolve();
  }

  stop(state: 'suspended' | 'closed'): void {
    this.isPaused = true;
    this.become(state);
  }

  setAlarm(at: number, ring: () => void): Alarm {
    const alarm = { at, ring };
    this.alarms.add(alarm);
    this.wind(alarm);
    return alarm;
  }

  cancel(alarm: Alarm | undefined): void {
    if (alarm && this.alarms.delete(alarm)) this.realm.clock.cancel(alarm.timer);
  }

  private wind(alarm: Alarm): void {
    const { clock } = this.realm;
    clock.cancel(alarm.timer);
    if (this.state !== 'running') return;
    alarm.timer = clock.after((alarm.at - this.currentTime) * 1000, () => {
      this.alarms.delete(alarm);
      alarm.ring();
    });
  }

  private become(state: AudioContextState): void {
    if (state === this.state) return;
    this.playedMs = this.currentTime * 1000;
    this.runningSince = this.realm.clock.time;
    this.state = state;
    for (const alarm of this.alarms) this.wind(alarm);
    this.announce();
  }

  private announce(): void {
    this.realm.clock.after(0, () => dispatch(this.context, new Event('statechange')));
  }
}

/** Gives the clock of a context, or undefined for an offline one, which is left as it is. */
export function pinAudioContexts(realm: Realm): (context: BaseAudioContext) => AudioClock | undefined {
  const clocks = new WeakMap<BaseAudioContext, AudioClock>();
  const { suspend } = AudioContext.prototype;

  wrapConstructor('AudioContext', (real, [options]) => {
    const context = real([{ ...options, sampleRate: options?.sampleRate ?? SAMPLE_RATE }]);
    suspend.call(context).catch(() => {});
    context.addEventListener('statechange', (event) =>
      event.isTrusted ? event.stopImmediatePropagation() : undefined,
    );
    clocks.set(context, new AudioClock(realm, context));
    return context;
  });
  wrapGetter(BaseAudioContext.prototype, 'state', (real, context) => clocks.get(context)?.state ?? real);
  wrapGetter(BaseAudioContext.prototype, 'currentTime', (real, context) => clocks.get(context)?.currentTime ?? real);
  wrapGetter(AudioContext.prototype, 'outputLatency', () => 0);
  wrapGetter(AudioContext.prototype, 'baseLatency', () => 0.01);
  wrap(AudioContext.prototype, 'getOutputTimestamp', (_real, context) => ({
    contextTime: context.currentTime,
    performanceTime: realm.clock.sinceOrigin,
  }));

  // A closed one is closed for real, so the real methods give the real errors.
  const open = (context: AudioContext): AudioClock | undefined =>
    context.state === 'closed' ? undefined : clocks.get(context);
  wrap(AudioContext.prototype, 'resume', (real, context) => open(context)?.resume() ?? real());
  wrap(AudioContext.prototype, 'suspend', async (real, context) =>
    open(context) ? open(context)?.stop('suspended') : real(),
  );
  wrap(AudioContext.prototype, 'close', (real, context) => {
    open(context)?.stop('closed');
    return realm.holds.inOrder(real(), 'closing an audio context');
  });
  return (context) => clocks.get(context);
}
