// `game-harness/playwright`: routines inside a Playwright Test suite.
import path from 'node:path';
import { test as base, expect, type TestInfo } from '@playwright/test';
import { explain, plainText } from '../../reporters/explain.ts';
import type { RunReport, SuiteReport } from '../model/results.ts';
import { titleOf } from '../model/runs.ts';
import { createHarness, type Harness, type HarnessOptions } from '../operations/create-harness.ts';
import type { RunOptions } from '../operations/run.ts';
import { attachEvidence } from './attachments.ts';

export type PlayOptions = Omit<RunOptions, 'names' | 'routine' | 'browser' | 'headed' | 'shard' | 'changed'>;

/** A routine's name or file, or the routine itself as data. */
export type Playable = string | object;

export interface HarnessFixture {
  /** Fails the test unless every run is ok. Gives the report of the first, which is the only one without `cases`. */
  run(routine: Playable, options?: PlayOptions): Promise<RunReport>;
  /** Leaves the verdicts to the test. */
  attempt(routine: Playable, options?: PlayOptions): Promise<SuiteReport>;
}

export interface HarnessWorkerOptions {
  /** `cwd` is by default the folder of the Playwright configuration. */
  harnessOptions: HarnessOptions;
}

function fixtureFor(warm: Harness, info: TestInfo, signal: AbortSignal, running: Promise<unknown>[]): HarnessFixture {
  async function play(routine: Playable, options: PlayOptions = {}): Promise<SuiteReport> {
    const chosen = typeof routine === 'string' ? { names: [routine] } : { routine: { name: info.title, ...routine } };
    const signals = AbortSignal.any(options.signal ? [signal, options.signal] : [signal]);
    const suite = await warm.run({
      workers: 1,
      out: info.outputPath('harness'),
      ...options,
      ...chosen,
      signal: signals,
    });
    for (const report of suite.runs) await attachEvidence(report, info);
    return suite;
  }

  function attempt(routine: Playable, options?: PlayOptions): Promise<SuiteReport> {
    const done = base.step(`harness ${typeof routine === 'string' ? routine : 'routine'}`, () =>
      play(routine, options),
    );
    running.push(done);
    return done;
  }

  async function run(routine: Playable, options?: PlayOptions): Promise<RunReport> {
    const { runs } = await attempt(routine, options);
    const stories = runs.filter(({ result }) => !result.ok).map(storyOf);
    if (stories.length > 0) throw new Error(stories.join('\n\n'));
    for (const { result } of runs.filter((each) => each.result.status === 'macro')) {
      info.annotations.push({ type: 'macro', description: `${titleOf(result.routine)} checks nothing` });
    }
    return runs[0] as RunReport;
  }

  return { run, attempt };
}

function storyOf(report: RunReport): string {
  return `${report.result.verdict}\n\n${plainText(explain(report, String))}`;
}

export const test = base.extend<{ harness: HarnessFixture }, HarnessWorkerOptions & { warmHarness: Harness }>({
  harnessOptions: [{}, { scope: 'worker', option: true }],

  warmHarness: [
    async ({ harnessOptions, headless }, use, { config }) => {
      const home = config.configFile ? path.dirname(config.configFile) : process.cwd();
      const warm = createHarness({
        headed: !headless,
        ...harnessOptions,
        cwd: path.resolve(home, harnessOptions.cwd ?? '.'),
      });
      await use(warm);
      await warm.close();
    },
    { scope: 'worker' },
  ],

  async harness({ warmHarness }, use, info) {
    const ended = new AbortController();
    const running: Promise<unknown>[] = [];
    await use(fixtureFor(warmHarness, info, ended.signal, running));
    // A test that timed out leaves its run going.
    ended.abort();
    await Promise.allSettled(running);
  },
});

export { expect };
