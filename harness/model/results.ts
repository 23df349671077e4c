import type { Rect } from './geometry.ts';
import type { GameError, Leak, LogLine } from './journal.ts';
import type { Json } from './json.ts';
import type { MonkeyReport } from './monkey.ts';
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
  | 'not_running'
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
  | 'nothing_to_press'
  | 'wall_timeout'
  | 'cancelled'
  | 'write_failed'
  | 'reporter_failed'
  | 'bad_shards'
  | 'internal';

/** What an error knows besides its code and message. */
export interface ErrorDetails {
  package?: PackageInfo;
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
  | 'diverged'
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
  /** The routine's lines around `span`, marked, as plain text. */
  codeFrame?: string;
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
  /** `missing` and `corrupt` are about the baseline. */
  status: 'match' | 'mismatch' | 'missing' | 'corrupt';
  detail: string;
  /** Relative to the project root. */
  baseline: string;
  diffPixels?: number;
  /** Where the pictures differ, in their own pixels. */
  regions?: Rect[];
  /** How the actual picture was made, unless it matched. */
  origin?: PictureOrigin;
  /** Absolute paths of the saved pictures. */
  expected?: string;
  actual?: string;
  diff?: string;
  span?: Span;
}

/** What is recorded beside a baseline. */
export interface PictureOrigin {
  browser: string;
  renderer?: string;
  /** The routine's file. */
  routine?: string;
  /** What each mask covered, in the picture's pixels. */
  masks?: Record<string, Rect[]>;
}

export interface BrowserInfo {
  version: string;
  /** The WebGL renderer's name, where it was asked for. */
  renderer?: string;
}

/** Which run it is. */
export interface RunLabel {
  name: string;
  /** Relative to the project root. */
  file?: string;
  case?: string;
  args: Args;
  seed?: number;
  /** Its seed again, when it is one of the runs of `--seeds`. */
  ofSeeds?: number;
}

/** How the run without the routine's input ended. */
export interface ControlResult {
  status: Status;
  verdict: string;
  kind: OutcomeKind;
  frame: number;
  reportPath?: string;
}

/** The first difference between two runs that should be the same. */
export interface Parting {
  frame: number;
  /** `$state.score`, `node Player: position.x`, `the picture "final"`. */
  what: string;
  values: [first: Json, second: Json];
}

/** One of the things that `harness audit` tries on a routine. */
export interface AuditFinding {
  check: 'control' | 'repeat' | 'drawn' | 'seeds' | 'real-clock';
  /** Only `failed` and `error` count against the routine. `differs` is for the reader to weigh. */
  status: 'ok' | 'failed' | 'error' | 'differs' | 'skipped';
  detail: string;
  parting?: Parting;
  seeds?: SeedSpread;
  /** The report of the run that it made. */
  reportPath?: string;
}

/** One routine over many seeds. */
export interface SeedSpread {
  routine: string;
  runs: number;
  passed: number;
  /** From 0 to 1. */
  passRate: number;
  failedSeeds: number[];
  /** Seeds on which it could not be judged. */
  errorSeeds: number[];
  /** The frame of the outcome, over the runs that passed. */
  frames?: { min: number; median: number; p90: number; max: number };
}

/** Which of the game's lines a command's runs executed. */
export interface CoverageSummary {
  /** The absolute path of the data, in V8's format. */
  path: string;
  /** Root-relative. */
  files: string[];
  /** Scripts of the project whose lines could not be traced to its files. */
  untraced: string[];
}

export interface RunResult {
  ok: boolean;
  status: Status;
  verdict: string;
  routine: RunLabel;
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
  /** For a failure, the frames that led up to it, from a replay. */
  filmstrip?: Screenshot[];
  visual: VisualCheck[];
  monkey?: MonkeyReport;
  determinism: { exact: boolean; leaks: Leak[] };
  browser?: BrowserInfo;
  control?: ControlResult;
  audit?: AuditFinding[];
}

/** Which bytes a verdict is about. */
export interface BarrierReport {
  revision: Record<string, string>;
  matchesAgent: boolean | null;
  matchesDisk: boolean | null;
  changedDuringRun: string[];
  notLoaded: string[];
  unverified: string[];
  /** The installer, for a packaged game. */
  package?: PackageInfo;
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
  /** The routine's project root, relative to the command's, where the two differ. */
  project?: string;
  /** A digest of the settings and arguments, flags included, that the routine ran with. */
  settingsDigest?: string;
  /** The verdicts of earlier tries. A run that has some and is ok is flaky. */
  retried?: { verdict: string; reportPath?: string }[];
}

export interface Counts extends Record<Status, number> {
  /** Those of the passes that needed a retry. */
  flaky: number;
  /** Selected, but never started: after `--bail` or an interruption. */
  notRun: number;
  /** Left out by `--changed`, because they passed on these very files. */
  unchanged: number;
}

export interface Shard {
  /** From 1. */
  index: number;
  total: number;
  /** A digest of all the routines that were dealt out. Shards belong together when they share it. */
  selection: string;
}

/** One command's facts, apart from its runs. */
export interface SuiteInfo {
  command: string;
  /** The absolute project root. */
  root: string;
  /** The absolute folder of this command's reports and pictures. */
  folder: string;
  /** ISO 8601. */
  startedAt: string;
  wallMs: number;
  platform: string;
  counts: Counts;
  shard?: Shard;
  seeds?: SeedSpread[];
  coverage?: CoverageSummary;
}

/** What `--json` prints, and what every command leaves in its folder as `results.json`. */
export interface SuiteReport {
  formatVersion: typeof FORMAT_VERSION;
  ok: boolean;
  suite: SuiteInfo;
  runs: RunReport[];
}
