// How routines fare over many seeds.
import type { RunResult, SeedSpread } from './results.ts';
import { titleOf } from './runs.ts';

/** All that a spread needs of a run. */
export interface SeedRun {
  title: string;
  seed: number;
  status: RunResult['status'];
  frame: number;
}

export function seedRunOf({ routine, status, outcome }: RunResult): SeedRun {
  const title = titleOf({ ...routine, ofSeeds: undefined });
  return { title, seed: routine.ofSeeds ?? routine.seed ?? 0, status, frame: outcome.frame };
}

/** One spread for each routine. */
export function spreadsOf(runs: SeedRun[]): SeedSpread[] {
  const titles = [...new Set(runs.map(({ title }) => title))].sort();
  return titles.map((title) =>
    spreadOf(
      title,
      runs.filter((run) => run.title === title),
    ),
  );
}

export function spreadOf(routine: string, runs: SeedRun[]): SeedSpread {
  const ascending = (a: number, b: number): number => a - b;
  const seedsWith = (status: SeedRun['status']): number[] =>
    runs.flatMap((run) => (run.status === status ? [run.seed] : [])).sort(ascending);
  const good = runs.filter(({ status }) => status === 'pass' || status === 'macro');
  const frames = good.map(({ frame }) => frame).sort(ascending);
  const rank = (share: number): number => frames[Math.max(0, Math.ceil(share * frames.length) - 1)] ?? 0;
  const passed = seedsWith('pass').length;
  return {
    routine,
    runs: runs.length,
    passed,
    passRate: passed / runs.length,
    failedSeeds: seedsWith('fail'),
    errorSeeds: seedsWith('error'),
    frames: frames.length > 0 ? { min: rank(0), median: rank(0.5), p90: rank(0.9), max: rank(1) } : undefined,
  };
}

const MOST_NAMED = 10;

/** `passes on 97 of 100 seeds (97%), on frames 80 to 140 (median 96, 90% by 120); fails on 4, 17, 52`. */
export function describeSpread({ runs, passed, frames, failedSeeds, errorSeeds }: SeedSpread): string {
  const named = (what: string, seeds: number[]): string[] => {
    const more = seeds.length > MOST_NAMED ? ` and ${seeds.length - MOST_NAMED} more` : '';
    return seeds.length > 0 ? [`${what} ${seeds.slice(0, MOST_NAMED).join(', ')}${more}`] : [];
  };
  // Rounded down, so that one failure in a thousand is not 100%.
  const rate = `passes on ${passed} of ${runs} seeds (${Math.floor((passed * 1000) / runs) / 10}%)`;
  const when = frames && describeFrames(frames);
  return [
    when ? `${rate}, ${when}` : rate,
    ...named('fails on', failedSeeds),
    ...named('not judged on', errorSeeds),
  ].join('; ');
}

function describeFrames({ min, median, p90, max }: NonNullable<SeedSpread['frames']>): string {
  return min === max ? `always on frame ${min}` : `on frames ${min} to ${max} (median ${median}, 90% by ${p90})`;
}
