import type { Rect } from './geometry.ts';
import type { GameError, Leak, LogLine } from './journal.ts';
import type { Json } from './json.ts';
import type { Args } from './routine.ts';
import type { Diagnostic, SourceLocation, Span } from './source.ts';

export const FORMAT_VERSION = 1;

/** Why a run could not be judged. */
export type ErrorCode =
  | 'usage'
  | 'invalid_routine'
  | 'limit'
  | 'no_browser'
  | 'browser_failed'
  | 'foreign_target'
  | 'no_target'
  | 'disk_differs_from_agent'
  | 'sync_timeout'
  | 'stale_build'
  | 'load_failed'
  | 'changed_during_run'
  | 'routine_stale'
  | 'unreadable'
  | 'no_baseline'
  | 'bad_baseline'
  | 'bad_package'
  | 'bot_failed'
  | 'wall_timeout'
  | 'cancelled'
  | 'write_failed'
  | 'internal';

/** What an error knows besides its code and message. */
export interface ErrorDetails {
  diagnostics?: Diagnostic[];
  differing?: { path: string; agentHash: string; diskHash: string | null }[];
  errors?: { file?: string; line?: number; message: string }[];
}

export type Status = 'pass' | 'fail' | 'macro' | 'error';

export type OutcomeKind =
  | 'until'
  | 'checks'
  | 'macro'
  | 'fail'
  | 'expect'
  | 'step'
  | 'visual'
  | 'control'
  | 'timeout'
  | 'precondition-already-met'
  | 'game-error'
  | 'hang'
  | 'error';

export interface Outcome {
  kind: OutcomeKind;
  frame: number;
  detail: string;
  /** The routine's line that it is about. */
  span?: Span;
  /** For a thrown error or a hang, the game's own line. */
  source?: SourceLocation;
}

export interface Metrics {
  frames: number;
  bootFrames: number;
  gameTimeMs: number;
  wallMs: number;
  framesPerSecond: number;
  newErrors: number;
  draws?: DrawStats;
}

export interface DrawStats {
  /** Draw calls that the game made, and how many of them were never needed. */
  calls: number;
  skipped: number;
  /** Why held draws had to be played, with counts: what made a slow run slow. */
  forcedBy: Record<string, number>;
}

export interface StepRecord {
  type: string;
  /** The step in a few words: `key ArrowRight for 30 frames`. */
  label: string;
  /** 0 at the top, one more inside each `repeat` or `run`. */
  depth: number;
  startFrame: number;
  endFrame: number;
  status: 'done' | 'failed' | 'skipped';
  /** What was observed, such as where a tap landed. */
  detail?: string;
  why?: string;
  span?: Span;
}

export interface Expectation {
  label: string;
  ok: boolean;
  detail: string;
  span?: Span;
}

/** One watched value over a run. */
export interface Series {
  first: Json;
  last: Json;
  min?: number;
  max?: number;
  /** How often it changed: exact, even when `points` has been thinned. */
  changes: number;
  points: [frame: number, value: Json][];
}

export interface Screenshot {
  name: string;
  frame: number;
  /** Absolute. */
  path: string;
}

/** What one `matchScreenshot` found. */
export interface VisualCheck {
  name: string;
  frame: number;
  status: 'match' | 'mismatch' | 'missing';
  detail: string;
  /** Relative to the project root. */
  baseline: string;
  diffPixels?: number;
  regions?: Rect[];
  /** Absolute paths of the saved pictures. */
  expected?: string;
  actual?: string;
  diff?: string;
  span?: Span;
}

export interface BrowserInfo {
  version: string;
  /** The WebGL renderer's name, where it was asked for. */
  renderer?: string;
}

export interface RunResult {
  ok: boolean;
  status: Status;
  verdict: string;
  routine: { name: string; file?: string; case?: string; args: Args; seed?: number };
  outcome: Outcome;
  metrics: Metrics;
  game: { snapshot: Json; changed: Record<string, [before: Json, after: Json]> };
  steps: StepRecord[];
  expectations: Expectation[];
  watch: Record<string, Series>;
  newErrors: GameError[];
  warnings: string[];
  /** The newest console lines. */
  logs: LogLine[];
  screenshots: Screenshot[];
  visual: VisualCheck[];
  determinism: { exact: boolean; leaks: Leak[] };
  browser?: BrowserInfo;
}

/** Which bytes a verdict is about. */
export interface BarrierReport {
  revision: Record<string, string>;
  matchesAgent: boolean | null;
  matchesDisk: boolean | null;
  changedDuringRun: string[];
  notLoaded: string[];
  unverified: string[];
}

export interface PackageInfo {
  /** Absolute. */
  artifact: string;
  sha256: string;
  format: string;
  name: string;
  version?: string;
  /** `web`, or a system as Node names it. */
  platform: string;
  arch?: string;
  /** The program or page that starts the game, by its name in the package. */
  entry: string;
  files: number;
}

/** One run. With `error` it could not be judged, and `result.status` is `error`. */
export interface RunReport extends BarrierReport, ErrorDetails {
  error?: ErrorCode;
  message?: string;
  startupMs: number;
  result: RunResult;
  /** The absolute path of this report's own file. */
  reportPath?: string;
  /** The installer that was tested, for a packaged game. */
  package?: PackageInfo;
}

export interface SuiteReport {
  formatVersion: typeof FORMAT_VERSION;
  ok: boolean;
  runs: RunReport[];
}
