// What playing a routine again found: without its input, in an audit, or over seeds.

import type { Json } from '../json.ts';
import type { OutcomeKind, Status } from './run.ts';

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
