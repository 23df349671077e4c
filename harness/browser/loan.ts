import { CDPSession, type Connection } from './cdp.ts';

/** Commands that set something which lasts, across navigations too. Sending one again as it was changes nothing. */
const SETTING =
  /^(Emulation\.set|(Network|Fetch|Animation)\.enable|Network\.setBypass|Animation\.setPlayback|Runtime\.addBinding|Target\.setAutoAttach|Browser\.getVersion)/;

type Settings = Map<string, { params: string; answer: Promise<unknown> }>;

/**
 * A page's session, lent to one run. Once it has been passed on it hears nothing and sends nothing, so whatever that
 * run left waiting cannot reach the next.
 */
export class Loan extends CDPSession {
  private isOver = false;
  private readonly forward = (type: unknown, event?: unknown): void => void this.emit(type as string, event);

  constructor(
    private readonly session: CDPSession,
    private readonly settings: Settings = new Map(),
  ) {
    super();
    session.on('*', this.forward);
  }

  passOn(): Loan {
    this.isOver = true;
    this.session.off('*', this.forward);
    return new Loan(this.session, this.settings);
  }

  readonly send: CDPSession['send'] = (method, params) => {
    if (this.isOver) return Promise.reject(new Error(`${method} came after its run had ended.`));
    if (!SETTING.test(method)) return this.session.send(method, params);
    const stated = JSON.stringify(params ?? {});
    if (this.settings.get(method)?.params !== stated)
      this.settings.set(method, { params: stated, answer: this.session.send(method, params) });
    return this.settings.get(method)?.answer as Promise<never>;
  };

  get detached(): boolean {
    return this.isOver || this.session.detached;
  }

  connection(): Connection | undefined {
    return this.session.connection();
  }

  detach(): Promise<void> {
    return this.session.detach();
  }

  id(): string {
    return this.session.id();
  }
}
