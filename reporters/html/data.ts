import type { RunReport, SuiteReport } from '../../harness/model/results.ts';

/** What the page is given, as one JSON block each. Paths in a run are URLs relative to the page. */
export interface PageData {
  head: Omit<SuiteReport, 'runs'>;
  run: RunReport;
  /** The text of a routine file, under the name that `routineCopy` gives it. */
  source: { name: string; text: string };
}
