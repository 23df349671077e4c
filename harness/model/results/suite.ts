// One command's results.

import type { RunReport, Status } from './run.ts';
import type { SeedSpread } from './trials.ts';

export const FORMAT_VERSION = 1;

/** Which of the game's lines a command's runs executed. */
export interface CoverageSummary {
  /** The absolute path of the data, in V8's format. */
  path: string;
  /** Root-relative. */
  files: string[];
  /** Scripts of the project whose lines could not be traced to its files. */
  untraced: string[];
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
