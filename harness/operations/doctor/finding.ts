/** What came of trying one part. `skipped` could not be tried, and is no pass. */
export interface Finding {
  part: string;
  status: 'ok' | 'failed' | 'skipped';
  detail: string;
}
