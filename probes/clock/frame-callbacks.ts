/** Callbacks that wait for the next frame: those of `requestAnimationFrame`, or of `requestIdleCallback`. */
export class FrameCallbacks {
  private readonly waiting = new Map<number, () => void>();
  private lastId = 0;

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  add(callback: () => void): number {
    this.waiting.set(++this.lastId, callback);
    return this.lastId;
  }

  cancel(id: number): void {
    this.waiting.delete(Number(id));
  }

  /** This frame's callbacks, one by one. One that is cancelled meanwhile is left out; one that is added has to wait. */
  *take(): Generator<() => void> {
    const last = this.lastId;
    for (const [id, callback] of this.waiting) {
      if (id > last) return;
      this.waiting.delete(id);
      yield callback;
    }
  }
}
