import type { Screen } from '../context.ts';

const REDRAW_MS = 100;

/** Lines at the foot of a terminal that are redrawn in place, below everything that is printed for good. */
export class LiveLines {
  private height = 0;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly screen: Screen,
    private readonly current: () => string[],
  ) {
    this.timer = setInterval(() => this.draw(), REDRAW_MS).unref();
  }

  print(text: string): void {
    this.screen.write(this.erased() + text);
  }

  stop(): void {
    clearInterval(this.timer);
    this.print('');
  }

  private draw(): void {
    const lines = this.current().slice(-((this.screen.rows || 24) - 1));
    // With wrapping off a line takes one row, however wide its characters are.
    this.print(`\x1b[?7l${lines.map((line) => `${line}\n`).join('')}\x1b[?7h`);
    this.height = lines.length;
  }

  private erased(): string {
    const codes = this.height > 0 ? `\x1b[${this.height}F\x1b[J` : '';
    this.height = 0;
    return codes;
  }
}
