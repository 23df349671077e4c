/** Notices when a game that is being waited for shows no sign of life. Between calls it sleeps. */
export class Watchdog {
  private timer: NodeJS.Timeout | undefined;
  private waits = 0;
  private fed = false;

  constructor(private readonly onHang: (ms: number) => void) {}

  /** Awaits `work`, and barks if `ms` go by without a `feed`. */
  async during<T>(ms: number, work: Promise<T>): Promise<T> {
    if (this.waits++ === 0) {
      const timer = setTimeout(() => {
        // If it was Node that stood still, the sign of life is waiting to be read.
        this.fed = false;
        setImmediate(() => setImmediate(() => (this.fed || this.timer !== timer ? undefined : this.onHang(ms))));
      }, ms);
      this.timer = timer;
    }
    try {
      return await work;
    } finally {
      if (--this.waits === 0) {
        clearTimeout(this.timer);
        this.timer = undefined;
      }
    }
  }

  feed(): void {
    this.fed = true;
    this.timer?.refresh();
  }
}
