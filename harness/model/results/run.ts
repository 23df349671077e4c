// One run's results.

import type { GameError, Leak, LogLine } from '../journal.ts';
import type { Json } from '../json.ts';
import type { MonkeyReport } from '../monkey.ts';
import type { Args } from '../routine.ts';
import type { SourceLocation, Span } from '../source.ts';
import type { ErrorCode, ErrorDetails } from './errors.ts';
import type { Screenshot, VisualCheck } from './pictures.ts';
import type { BarrierReport } from './proof.ts';
import type { AuditFinding, ControlResult } from './trials.ts';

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

export interface RunResult {
  ok: boolean;
  status: Status;
  verdict: string;
  routine: RunLabel;
  outcome: Outcome;
  /** What the verdict mentions even for a pass, such as a `fail` that could not be read on the last frame. */
  caveats?: string[];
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
