import type { RunLabel, RunReport, SuiteReport } from './results.ts';

export interface SuitePlan {
  command: string;
  /** How many runs are to come, where that is known. */
  total?: number;
  workers: number;
}

export interface ActiveRun {
  /** Tells runs apart while several are under way. */
  id: number;
  routine: RunLabel;
}

/** A suite report whose runs may be read back from disk one at a time, as often as needed. */
export interface Suite extends Omit<SuiteReport, 'runs'> {
  runs: Iterable<RunReport>;
}

/** Whatever tells of results. One that throws is dropped, and the command ends with an error. */
export interface Reporter {
  onBegin?(plan: SuitePlan): void | Promise<void>;
  onRunStart?(run: ActiveRun): void | Promise<void>;
  /** `label` is what the run is doing on that frame. */
  onProgress?(run: ActiveRun, frame: number, label: string): void | Promise<void>;
  onRunEnd?(run: ActiveRun, report: RunReport): void | Promise<void>;
  onEnd?(suite: Suite): void | Promise<void>;
}
