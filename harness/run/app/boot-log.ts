import type { Thrown } from '../../browser/stack.ts';
import { originOf } from '../../browser/traffic.ts';
import type { Testimony } from '../../browser/witness.ts';
import type { LogLevel, Stamped } from '../../model/journal.ts';
import { isLoopback } from '../../packaged/backend.ts';
import type { Journal } from '../session/journal.ts';
import type { AppStage } from './app-stage.ts';

const POLICY_VIOLATION = /^(?!\[Report Only\]).*(violates|Refused to).*Content Security Policy(?!.*report-only)/s;
/** Complaints of the browser after which a part of the game is not running. */
const FATAL =
  /^(Uncaught|Failed to load module|Not allowed to load local|Refused to (execute|apply))|program not (valid|linked)/;
const ICON = /\/(favicon[^/]*|apple-touch-icon[^/]*|[^/]*\.webmanifest|manifest\.json)$/;

/** Sorts what a first boot shows into errors, which are the package's, and warnings, which are not. */
export class BootLog implements Testimony {
  private readonly failed = new Set<string>();
  private lastComplaint = '';

  constructor(
    private readonly stage: AppStage,
    private readonly journal: Journal,
  ) {}

  thrown(error: Thrown): void {
    this.journal.error(error, now());
  }

  logged(level: LogLevel, text: string): void {
    this.journal.logs.add({ ...now(), level, text: text.slice(0, 2000) });
    if (level === 'error') this.journal.error({ kind: 'console', message: text }, now());
  }

  loaded(url: string): void {
    this.stage.noteLoaded(url);
  }

  notLoaded(url: string, reason: string): void {
    const { stage, journal } = this;
    const address = URL.parse(url);
    if (!address || this.failed.has(url) || ICON.test(address.pathname)) return;
    this.failed.add(url);

    const isServed = address.protocol.startsWith('http');
    const isGames = stage.isWeb ? originOf(url) === originOf(stage.url ?? '') : !isServed || isLoopback(address);
    if (!isGames) {
      journal.warn(`Failed to load ${url}: ${reason}`);
      return;
    }

    // For a load that it blocked, the browser gives its reason in a message of its own, just before.
    const blocked = this.lastComplaint.includes(url) ? `. ${this.short(this.lastComplaint)}` : '';
    const message = (stage.describeFailedLoad(url, reason) ?? `Failed to load ${url}: ${reason}`) + blocked;
    journal.error({ kind: 'load', message, url }, now());
  }

  complained(text: string): void {
    this.lastComplaint = text;
    const message = this.short(text);
    if (POLICY_VIOLATION.test(text)) {
      this.journal.error(
        { kind: 'load', message: `The package's Content Security Policy blocks the game: ${message}` },
        now(),
      );
    } else if (FATAL.test(text)) {
      this.journal.error({ kind: 'load', message }, now());
    } else {
      this.journal.warn(message);
    }
  }

  crashed(): void {
    this.journal.error({ kind: 'crash', message: 'A window crashed, or ran out of memory.' }, now());
  }

  /** With the package's files under their own names, and not those of a temporary folder. */
  private short(text: string): string {
    return text.replace(/(file|https?):\/\/[^\s'"]+/g, (url) => this.stage.nameOf(url) ?? url);
  }
}

/** Without a probe there are no frames to count. */
function now(): Stamped {
  return { frame: 0, time: Date.now() };
}
