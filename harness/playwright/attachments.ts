import type { TestInfo } from '@playwright/test';
import type { RunReport } from '../model/results.ts';
import { titleOf } from '../model/runs.ts';

/** Attaches a run's pictures and its report to the test. */
export async function attachEvidence({ result, reportPath }: RunReport, info: TestInfo): Promise<void> {
  const title = titleOf(result.routine);
  const attach = async (name: string, path: string | undefined, contentType = 'image/png'): Promise<void> => {
    if (path) await info.attach(`${title} ${name}`, { path, contentType });
  };
  for (const { name, path } of result.screenshots) await attach(name, path);
  for (const check of result.visual.filter(({ status }) => status !== 'match')) {
    // By these endings Playwright's report knows to show the three as one comparison.
    for (const side of ['expected', 'actual', 'diff'] as const) await attach(`${check.name}-${side}.png`, check[side]);
  }
  await attach('report', reportPath, 'application/json');
}
