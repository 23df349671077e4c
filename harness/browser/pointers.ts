import type { Point } from '../model/geometry.ts';
import type { MouseButton, Press } from '../model/player.ts';
import { FENCE_KEY } from '../model/probe.ts';
import type { CDPSession, Protocol } from './cdp.ts';

const BUTTON_BITS: Record<MouseButton, number> = { left: 1, right: 2, middle: 4 };

/** What every input event carries: the keys that are held, and game time, without which two taps are a double tap. */
export type Stamp = () => { modifiers: number; timestamp: number };

/** The mouse, or the fingers on a touch screen. */
export interface Pointers {
  move(to: Point, id?: number): Promise<void>;
  press(at: Point, press: Press): Promise<void>;
  release(press: Press): Promise<void>;
  isDown(press: Press): boolean;
  readonly isAtRest: boolean;
}

export class Mouse implements Pointers {
  /** Undefined until it has entered the page. */
  at: Point | undefined;
  private readonly held = new Set<MouseButton>();

  constructor(
    private readonly cdp: CDPSession,
    private readonly stamp: Stamp,
  ) {}

  move(to: Point): Promise<void> {
    this.at = to;
    const [button = 'none'] = this.held;
    return this.send({ type: 'mouseMoved', button });
  }

  press(at: Point, { button = 'left', count = 1 }: Press): Promise<void> {
    this.at = at;
    this.held.add(button);
    return this.send({ type: 'mousePressed', button, clickCount: count });
  }

  release({ button = 'left', count = 1 }: Press): Promise<void> {
    this.held.delete(button);
    return this.send({ type: 'mouseReleased', button, clickCount: count });
  }

  isDown({ button = 'left' }: Press): boolean {
    return this.held.has(button);
  }

  get isAtRest(): boolean {
    return this.held.size === 0;
  }

  async wheel(at: Point, delta: Point): Promise<void> {
    this.at = at;
    await this.send({ type: 'mouseWheel', deltaX: delta.x, deltaY: delta.y });
    await fence(this.cdp);
  }

  private send(event: Omit<Protocol.Input.DispatchMouseEventRequest, 'x' | 'y'>): Promise<void> {
    const buttons = [...this.held].reduce((bits, button) => bits | BUTTON_BITS[button], 0);
    const { x = 0, y = 0 } = this.at ?? {};
    return this.cdp.send('Input.dispatchMouseEvent', {
      ...event,
      ...this.stamp(),
      x,
      y,
      buttons,
      force: buttons ? 0.5 : 0,
    });
  }
}

export class Fingers implements Pointers {
  private readonly down = new Map<Press['id'], Protocol.Input.TouchPoint>();
  private hasMoved = false;

  constructor(
    private readonly cdp: CDPSession,
    private readonly stamp: Stamp,
  ) {}

  /** A finger that is not on the screen has no place. */
  async move(to: Point, id?: number): Promise<void> {
    const finger = this.down.get(id);
    if (!finger || (finger.x === to.x && finger.y === to.y)) return;
    Object.assign(finger, { x: to.x, y: to.y });
    this.hasMoved = true;
    await this.send('touchMove', [...this.down.values()]);
  }

  press({ x, y }: Point, press: Press): Promise<void> {
    // A touch screen gives a new finger the lowest free identifier, and games count on that.
    const taken = new Set([...this.down.values()].map(({ id }) => id));
    let id = 0;
    while (taken.has(id)) id++;
    this.down.set(press.id, { id, x, y });
    return this.send('touchStart', [...this.down.values()]);
  }

  async release({ id }: Press): Promise<void> {
    const finger = this.down.get(id);
    this.down.delete(id);
    // Unlike the others, this event lists the fingers that leave.
    if (finger) await this.send('touchEnd', [finger]);
  }

  isDown({ id }: Press): boolean {
    return this.down.has(id);
  }

  /** A swipe may go on as a fling, which the browser times. */
  get isAtRest(): boolean {
    return this.down.size === 0 && !this.hasMoved;
  }

  private async send(
    type: Protocol.Input.DispatchTouchEventRequest['type'],
    touchPoints: Protocol.Input.TouchPoint[],
  ): Promise<void> {
    await this.cdp.send('Input.dispatchTouchEvent', { ...this.stamp(), type, touchPoints });
    await fence(this.cdp);
  }
}

/** The browser confirms a wheel or a touch before passive listeners have had it, and before the click that follows. */
function fence(cdp: CDPSession): Promise<void> {
  return cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', key: FENCE_KEY });
}
