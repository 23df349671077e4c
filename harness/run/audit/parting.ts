// Where two runs that should be the same first differ.
import { readFile } from 'node:fs/promises';
import type { Parting, RunReport, RunResult } from '../../model/results.ts';
import { counted, shorten } from '../../support/words.ts';
import { countDifferences } from '../../visual/compare.ts';
import { decode } from '../../visual/picture.ts';
import type { Trace } from './trace.ts';

export interface TracedRun {
  report: RunReport;
  trace: Trace;
}

/** In what the game says of itself, or else in how the runs ended. */
export function partingInState(first: TracedRun, second: TracedRun): Parting | undefined {
  const [a, b] = [first.report.result, second.report.result];
  const lastFrame = Math.min(a.metrics.frames, b.metrics.frames);
  const parting = first.trace.partingFrom(second.trace, lastFrame);
  if (parting || endingOf(a) === endingOf(b)) return parting;
  const frame = Math.min(a.outcome.frame, b.outcome.frame);
  return { frame, what: 'the outcome', values: [endingOf(a), endingOf(b)] };
}

function endingOf({ status, outcome, metrics }: RunResult): string {
  return `${status} (${outcome.kind}) on frame ${outcome.frame} of ${metrics.frames}`;
}

/** The earliest picture that the two runs both took and that is not the same. Its values are the two files. */
export async function partingInPictures(first: RunReport, second: RunReport): Promise<Parting | undefined> {
  for (const { name, frame, path } of first.result.screenshots.toSorted((a, b) => a.frame - b.frame)) {
    const twin = second.result.screenshots.find((shot) => shot.name === name && shot.frame === frame);
    const differing = twin && (await differingPixels(path, twin.path));
    if (differing) return { frame, what: `the screen, by ${counted(differing, 'pixel')},`, values: [path, twin.path] };
  }
  return undefined;
}

async function differingPixels(first: string, second: string): Promise<number> {
  const pngs = await Promise.all([readFile(first), readFile(second)]);
  if (pngs[0].equals(pngs[1])) return 0;
  const [a, b] = [decode(pngs[0]), decode(pngs[1])];
  return a.width === b.width && a.height === b.height ? countDifferences(a, b, { threshold: 0 }) : a.width * a.height;
}

export function isInPictures({ what }: Parting): boolean {
  return what.startsWith('the screen,');
}

export function describeParting(parting: Parting): string {
  const { frame, what, values } = parting;
  if (isInPictures(parting)) return `by frame ${frame}, ${what} is not the same`;
  const [first, second] = values.map((value) => shorten(JSON.stringify(value), 60));
  return `on frame ${frame}, ${what} is ${second} where it was ${first}`;
}
