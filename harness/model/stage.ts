import type { GameError, Stamped } from './journal.ts';
import type { BarrierReport } from './results.ts';
import type { GameSource } from './settings.ts';
import type { SourceLocation, StackFrame } from './source.ts';

export interface StageRequest {
  root: string;
  game: GameSource;
  /** Root-relative paths and the sha256 that the caller believes each has. */
  expect?: Record<string, string>;
  /** Files that were already read for this run, with the hashes of what was read. */
  sources: Record<string, string>;
  /** Where results go: never served, never a change. */
  outDir: string;
  signal?: AbortSignal;
}

/** A response of the game's own origin, as the browser received it. */
export interface ReceivedFile {
  url: string;
  status: number;
  headers: Record<string, string>;
  body(): Promise<Uint8Array>;
}

export interface StageListener {
  error(error: Omit<GameError, keyof Stamped>): void;
  warn(text: string): void;
}

/** A script or style sheet as the browser got it, and a way to read the files beside it. */
export interface Code {
  url: URL;
  text: string;
  read(url: URL): Promise<string | undefined>;
}

export interface ServedCode extends Code {
  /** Where its own URL, or one in its source map, is on disk. */
  fileOf(url: string): string | undefined;
}

/** One start of one game: where it is served, and the barrier that proves which bytes it was given. */
export interface Stage {
  /** The page to open. Absent for an attached page, which already has one, and for an app until it has started. */
  readonly url?: string;
  /** Present when someone else's server answers, so that only the browser knows what arrived. */
  readonly received?: (file: ReceivedFile) => void;
  /** Another address from which the same script arrives faster. The page never learns of it. */
  readonly detour?: (url: string) => string | undefined;
  /**
   * Compares what has arrived so far with the disk. False asks for a fresh load, because a server may still catch
   * up; it throws once that is hopeless (`sync_timeout`, `stale_build`, `load_failed`). Ask it after a start that
   * failed too, since old or broken files explain that better than the game's own errors do.
   */
  inSync(): Promise<boolean>;
  /** For what no page sees, such as an error in an app's main process. The listener hears of it by the next `poll`. */
  listen?(listener: StageListener): void;
  poll?(): void;
  /** Says more than the browser can of why one of the game's files did not load. */
  describeFailedLoad?(url: string, reason: string): string | undefined;
  /** Adds a file that the harness itself read, such as a baseline or a bot, by absolute path. */
  include(file: string, bytes: Uint8Array): void;
  /** The code at a URL of the game. A packaged game's is not the project's. */
  served?(url: string): Promise<ServedCode | undefined>;
  /** Follows source maps. */
  locate(frame: StackFrame): Promise<SourceLocation>;
  /** The barrier as of now. It may be asked many times. */
  report(): Promise<BarrierReport>;
  /**
   * Throws when no verdict can stand on what `report` found: a file was written meanwhile, one that came late was
   * out of date or did not compile, or the server died.
   */
  confirm(report: BarrierReport): void;
  close(): Promise<void>;
}
