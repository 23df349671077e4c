import type { Timer } from '../clock/clock.ts';
import { dispatch } from '../natives.ts';
import type { Realm } from '../realm/realm.ts';
import { reportSound, soundName } from './sounds.ts';

/** How often browsers send `timeupdate`. */
const UPDATE_MS = 250;

/** An `<audio>` element's playing, on game time. The real element loads its file and is never played. */
export class Playback {
  paused = true;
  ended = false;
  private position = 0;
  /** The game time at which it was at `position`, while it is moving. */
  private movingSince: number | undefined;
  private rate = 1;
  private timer: Timer | undefined;
  private heard = false;

  constructor(
    private readonly realm: Realm,
    private readonly element: HTMLMediaElement,
  ) {}

  get currentTime(): number {
    const moved = this.movingSince === undefined ? 0 : ((this.realm.clock.time - this.movingSince) / 1000) * this.rate;
    return Math.min(this.position + moved, this.element.duration || Number.POSITIVE_INFINITY);
  }

  play(): void {
    if (this.ended) this.seek(0);
    if (this.paused) this.send('play');
    this.paused = false;
  }

  /** There is enough of the file to go on. */
  proceed(): void {
    if (this.paused || this.movingSince !== undefined) return;
    this.movingSince = this.realm.clock.time;
    this.heard = false;
    this.send('playing');
    this.update();
  }

  pause(): void {
    if (this.paused) return;
    this.halt();
    this.send('timeupdate', 'pause');
  }

  seek(time: number): void {
    const { duration } = this.element;
    this.position = Math.max(0, Math.min(time, duration || time));
    this.ended = false;
    if (duration) this.send('seeking', 'timeupdate', 'seeked');
    if (this.movingSince === undefined) return;
    this.movingSince = this.realm.clock.time;
    // Games replay a sound by rewinding it.
    this.heard = time > 0 && this.heard;
    this.update();
  }

  /** A new file begins. */
  reset(): void {
    this.halt();
    this.position = 0;
    this.ended = false;
  }

  private halt(): void {
    this.position = this.currentTime;
    this.movingSince = undefined;
    this.paused = true;
    this.realm.clock.cancel(this.timer);
  }

  private update(): void {
    const { element, realm } = this;
    this.position = this.currentTime;
    this.movingSince = realm.clock.time;
    this.rate = element.playbackRate;
    if (!this.heard && !element.muted && element.volume > 0) {
      this.heard = true;
      reportSound(realm, soundName(element.currentSrc));
    }
    const leftMs = ((element.duration - this.position) / this.rate) * 1000;
    realm.clock.cancel(this.timer);
    this.timer = realm.clock.after(leftMs <= UPDATE_MS ? Math.max(leftMs, 1) : UPDATE_MS, () =>
      this.tick(leftMs <= UPDATE_MS),
    );
  }

  private tick(isEnd: boolean): void {
    const { element } = this;
    if (!isEnd) {
      this.update();
      dispatch(element, new Event('timeupdate'));
    } else if (element.loop) this.seek(0);
    else {
      this.pause();
      this.position = element.duration;
      this.ended = true;
      this.send('ended');
    }
  }

  private send(...types: string[]): void {
    for (const type of types) this.realm.clock.after(0, () => dispatch(this.element, new Event(type)));
  }
}
