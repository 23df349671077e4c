// Why something could not be judged.

import type { Diagnostic } from '../source.ts';
import type { PackageInfo } from './proof.ts';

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
