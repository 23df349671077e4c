import type { GameError, GameEvent, Leak, LogLine, Stamped } from '../../model/journal.ts';
import { matcher } from '../../model/pattern.ts';
import type { TraceChange } from '../../model/probe.ts';
import type { TimedAct } from '../../model/recording.ts';
import { shorten } from '../../support/words.ts';

const MOST_LOGS = 1000;
const MOST_EVENTS = 1000;
const MOST_ERRORS = 100;
const MOST_NOTICES = 50;
const MAX_MESSAGE_CHARS = 2000;
/** What browsers say when they refuse to play sound before a gesture, as they do for every player. */
const REFUSED_AUTOPLAY = /play\(\) failed because the user didn't interact|AudioContext was not allowed to start/;

/** The newest entries of a list that may be endless, with an exact count of all. */
export class Recent<Entry> {
  /** How many there have been. It is also the cursor after the newest. */
  total = 0;
  private entries: Entry[] = [];

  constructor(private readonly most: number) {}

  add(entry: Entry): void {
    this.total++;
    if (this.entries.push(entry) >= 2 * this.most) this.entries = this.entries.slice(-this.most);
  }

  /** Counts entries that were lost on their way. What is kept stays a run without gaps. */
  skip(count: number): void {
    if (count > 0) this.entries = [];
    this.total += count;
  }

  /** The entries from `cursor` on, and how many of them are no longer kept. */
  since(cursor = 0): { entries: Entry[]; missed: number } {
    const wanted = Math.max(0, this.total - cursor);
    const entries = wanted === 0 ? [] : this.entries.slice(-wanted);
    return { entries, missed: wanted - entries.length };
  }
}

/** All that a game has said and done since it was started. */
export class Journal {
  readonly logs = new Recent<LogLine>(MOST_LOGS);
  readonly events = new Recent<GameEvent>(MOST_EVENTS);
  /** Ignored ones too. */
  readonly errors = new Recent<GameError>(MOST_ERRORS);
  readonly warnings = new Set<string>();
  readonly leaks: Leak[] = [];
  /** The errors that count, which is all but the ignored. */
  errorCount = 0;
  /** The first that counts since `markRun`, which no flood may push out. */
  firstError: GameError | undefined;
  /** These two are passed on, and not kept. */
  onTrace: ((frame: number, changes: TraceChange[]) => void) | undefined;
  onAct: ((act: TimedAct) => void) | undefined;
  /** Called when something is put on the clipboard. */
  onCopied: (() => void) | undefined;
  private readonly ignored: ((text: string) => boolean)[];
  /** Errors that the browser reported and whose frame the probe has not told yet. */
  private unstamped: GameError[] = [];

  constructor(ignoreErrors: string[]) {
    this.ignored = ignoreErrors.map(matcher);
  }

  markRun(): void {
    this.firstError = undefined;
  }

  error(error: Omit<GameError, keyof Stamped>, stamp?: Stamped): void {
    const message = error.message.slice(0, MAX_MESSAGE_CHARS);
    if (REFUSED_AUTOPLAY.test(message)) {
      this.warn(message);
      return;
    }
    const url = error.url ?? error.stack?.[0]?.url;
    const ignored = this.ignored.some((matches) => matches(message) || (url !== undefined && matches(url)));
    const { frame = 0, time = Date.now() } = stamp ?? {};
    const entry: GameError = { ...error, message, url, frame, time, ...(ignored && { ignored }) };
    this.errors.add(entry);
    if (!stamp && this.unstamped.length < MOST_ERRORS) this.unstamped.push(entry);
    if (ignored) return;
    this.errorCount++;
    this.firstError ??= entry;
  }

  /** The probe has spoken from this frame, so what the browser reported before that happened on it. */
  reached(frame: number): void {
    for (const error of this.unstamped.splice(0)) error.frame = frame;
  }

  warn(text: string): void {
    if (this.warnings.size < MOST_NOTICES) this.warnings.add(shorten(text, 300));
  }

  leak(leak: Leak): void {
    const isNew = !this.leaks.some(({ detail }) => detail === leak.detail);
    if (isNew && this.leaks.length < MOST_NOTICES) this.leaks.push(leak);
  }
}
