import { Keyboard } from '../../browser/keyboard.ts';
import { Fingers, Mouse, type Pointers } from '../../browser/pointers.ts';
import type { Point } from '../../model/geometry.ts';
import type { Input, Press } from '../../model/player.ts';
import type { GamePage } from './game-page.ts';

/** A player's hands on one game. */
export class Hands implements Input {
  private readonly keyboard: Keyboard;
  private readonly mouse: Mouse;
  private readonly pointers: Pointers;
  /** How to release each thing that the step under way has pressed. */
  private readonly unfinished = new Map<string, () => Promise<void>>();

  constructor(private readonly page: GamePage) {
    const { cdp } = page.tab;
    const timestamp = (): number => page.inputTime / 1000;
    const stamp = () => ({ modifiers: this.keyboard.modifiers, timestamp: timestamp() });
    this.keyboard = new Keyboard(cdp, timestamp);
    this.mouse = new Mouse(cdp, stamp);
    this.pointers = page.viewport.touch ? new Fingers(cdp, stamp) : this.mouse;
  }

  /** Whether the browser is sure to have no press or gesture under way. It keeps no account of keys. */
  get isAtRest(): boolean {
    return this.pointers.isAtRest;
  }

  /** A step has ended well, so whatever it left held is meant to be. */
  keepHeld(): void {
    this.unfinished.clear();
  }

  /** Releases what a step that was cut short had pressed, for a game that is played on. */
  async letGo(): Promise<void> {
    for (const release of [...this.unfinished.values()].reverse()) await release();
  }

  keyDown(code: string): Promise<void> {
    this.unfinished.set(code, () => this.keyUp(code));
    return this.page.send(() => this.keyboard.down(code));
  }

  keyUp(code: string): Promise<void> {
    this.unfinished.delete(code);
    return this.page.send(() => this.keyboard.up(code));
  }

  type(character: string): Promise<void> {
    return this.page.send(() => this.keyboard.type(character));
  }

  /** A locked pointer has no place to move to. */
  async move(to: Point, id?: number): Promise<void> {
    if (!this.page.isPointerLocked) await this.page.send(() => this.pointers.move(to, id));
  }

  press(at: Point, press: Press = {}): Promise<void> {
    this.unfinished.set(nameOf(press), () => this.release(press));
    return this.page.send(() => this.pointers.press(this.page.isPointerLocked ? this.mouseAt : at, press));
  }

  release(press: Press = {}): Promise<void> {
    this.unfinished.delete(nameOf(press));
    return this.page.send(() => this.pointers.release(press));
  }

  isDown(press: Press): boolean {
    return this.pointers.isDown(press);
  }

  wheel(delta: Point, at = this.mouseAt): Promise<void> {
    return this.page.send(() => this.mouse.wheel(at, delta));
  }

  /** The move is a real one, so it is trusted; the probe gives it its size, which a headless browser gets wrong. */
  async look(delta: Point): Promise<boolean> {
    if (!this.page.isPointerLocked) return false;
    await this.page.call('order', { kind: 'look', delta });
    await this.page.send(() => this.mouse.move(this.mouseAt));
    return true;
  }

  private get mouseAt(): Point {
    const { width, height } = this.page.viewport;
    return this.mouse.at ?? { x: width / 2, y: height / 2 };
  }
}

function nameOf({ id, button = 'left' }: Press): string {
  return `${button} ${id}`;
}
