import type { Point } from '../model/geometry.ts';
import type { MouseButton, Press } from '../model/player.ts';
import type { CDPSession, Protocol } from './cdp.ts';

const BUTTON_BITS: Record<MouseButton, number> = { left: 1, right: 2, middle: 4 };

/** What every input event carries: the keys that are held, and game time, without which two taps are a double tap. */
export type Stamp = () => { modifiers: number; timestamp: number };

/** The mouse, or the fingers on a touch screen. */
export interface Pointers {
  move(to: Point, id?: number): Promise<void>;
  press(at: Point, press: Press): Promise<void>;
  release(press: Press): Promise<void>;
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

  wheel(at: Point, delta: Point): Promise<void> {
    this.at = at;
    return this.send({ type: 'mouseWheel', deltaX: delta.x, deltaY: delta.y });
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
  private readonly down = new Map<number, Point>();

  constructor(
    private readonly cdp: CDPSession,
    private readonly stamp: Stamp,
  ) {}

  /** A finger that is not on the screen has no place. */
  async move(to: Point, id = 0): Promise<void> {
    if (!this.down.has(id)) return;
    this.down.set(id, to);
    await this.send('touchMove', [...this.down]);
  }

  press(at: Point, { id = 0 }: Press): Promise<void> {
    this.down.set(id, at);
    return this.send('touchStart', [...this.down]);
  }

  async release({ id = 0 }: Press): Promise<void> {
    const at = this.down.get(id);
    this.down.delete(id);
    // Unlike the others, this event lists the fingers that leave.
    if (at) await this.send('touchEnd', [[id, at]]);
  }

  private send(type: Protocol.Input.DispatchTouchEventRequest['type'], fingers: [number, Point][]): Promise<void> {
    const touchPoints = fingers.map(([id, { x, y }]) => ({ id, x, y }));
    return this.cdp.send('Input.dispatchTouchEvent', { ...this.stamp(), type, touchPoints });
  }
}
