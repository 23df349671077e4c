// One picture against its baseline.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Rect, Size } from '../model/geometry.ts';
import type { PictureOrigin, VisualCheck } from '../model/results.ts';
import { messageOf } from '../support/errors.ts';
import { counted } from '../support/words.ts';
import { readOrigin } from './baselines.ts';
import type { Picture } from './picture.ts';

const REGIONS_NAMED = 3;

export interface PictureCheck {
  root: string;
  name: string;
  /** Relative to the root. */
  baseline: string;
  actual: Uint8Array;
  threshold: number;
  maxDiffPixels: number;
  /** These two cost a trip to the browser, and are not asked for when the bytes are equal. */
  masks(): Promise<Record<string, Rect[]>>;
  maker(): Promise<PictureOrigin>;
  /** Tells the barrier of a file that the verdict rests on. */
  include(file: string, bytes: Uint8Array): void;
  save(side: 'expected' | 'actual' | 'diff', png: Uint8Array): Promise<string>;
}

type Finding = Omit<VisualCheck, 'name' | 'frame' | 'baseline'>;

export async function checkPicture(check: PictureCheck): Promise<Finding> {
  const { name, baseline, actual } = check;
  const file = path.join(check.root, baseline);
  const expected = await readFile(file).catch((error: NodeJS.ErrnoException) => error);
  if (!(expected instanceof Error)) {
    check.include(file, expected);
    if (expected.equals(actual)) return { status: 'match', detail: `"${name}" matches its baseline`, diffPixels: 0 };
  }

  const masks = await check.masks();
  const finding = expected instanceof Error ? unread(check, expected) : await compare(check, expected, masks);
  if (finding.status === 'match') return finding;
  const origin = { ...(await check.maker()), masks: Object.keys(masks).length > 0 ? masks : undefined };
  const remark = finding.status === 'mismatch' ? otherMaker(await readOrigin(file), origin) : '';
  return { ...finding, detail: finding.detail + remark, origin, actual: await check.save('actual', actual) };
}

function unread({ name, baseline }: PictureCheck, error: NodeJS.ErrnoException): Finding {
  if (error.code !== 'ENOENT') return { status: 'corrupt', detail: `${baseline} cannot be read: ${error.message}` };
  const detail = `"${name}" has no baseline at ${baseline}. Look at the picture, then run "harness approve"`;
  return { status: 'missing', detail };
}

async function compare(check: PictureCheck, baselinePng: Uint8Array, masks: Record<string, Rect[]>): Promise<Finding> {
  const { decode, encode } = await import('./picture.ts');
  const { countDifferences, maskOf, showDifferences } = await import('./compare.ts');
  const { name, threshold, maxDiffPixels } = check;
  const mismatch = async (detail: string, more?: Partial<Finding>): Promise<Finding> => {
    return { status: 'mismatch', detail, expected: await check.save('expected', baselinePng), ...more };
  };

  let expected: Picture;
  try {
    expected = decode(baselinePng);
  } catch (error) {
    return { status: 'corrupt', detail: `the baseline ${check.baseline} ${messageOf(error)}` };
  }
  const actual = decode(check.actual);
  if (sizeText(expected) !== sizeText(actual)) {
    return mismatch(`"${name}" changed size: it is ${sizeText(actual)}, and its baseline is ${sizeText(expected)}`);
  }

  // What a mask hides may have moved, so it also covers where that stood in the baseline.
  const before = new Map(Object.entries((await readOrigin(path.join(check.root, check.baseline)))?.masks ?? {}));
  const covered = Object.entries(masks).flatMap(([mask, rects]) => [...rects, ...(before.get(mask) ?? [])]);
  const tolerance = { threshold, ignoreMask: maskOf(actual, covered) };
  if (tolerance.ignoreMask?.includes(0) === false) return mismatch(`the masks of "${name}" leave nothing to compare`);

  const diffPixels = countDifferences(expected, actual, tolerance);
  const allowed = maxDiffPixels > 0 ? ` (${maxDiffPixels} allowed)` : '';
  if (diffPixels <= maxDiffPixels) {
    const within = diffPixels > 0 ? `, but for ${counted(diffPixels, 'pixel')}${allowed}` : '';
    return { status: 'match', detail: `"${name}" matches its baseline${within}`, diffPixels };
  }
  const { regions, ...diff } = showDifferences(expected, actual, tolerance);
  const idle = Object.keys(masks).filter((mask) => masks[mask]?.length === 0);
  const detail = [
    `"${name}" differs from its baseline in ${counted(diffPixels, 'pixel')}${allowed}: ${regionsText(regions)}`,
    ...idle.map((mask) => `The mask ${mask} matched nothing`),
  ].join('. ');
  return mismatch(detail, { diffPixels, regions, diff: await check.save('diff', encode(diff)) });
}

function otherMaker(then: PictureOrigin | undefined, now: PictureOrigin): string {
  const maker = (part: 'browser' | 'renderer'): string =>
    `. The baseline is from another ${part}, which may be the cause: ${then?.[part]} made it, and this is ${now[part]}`;
  if (then && then.browser !== now.browser) return maker('browser');
  return then?.renderer && now.renderer && then.renderer !== now.renderer ? maker('renderer') : '';
}

function sizeText({ width, height }: Size): string {
  return `${width}×${height}`;
}

function regionsText(regions: Rect[]): string {
  const named = regions.slice(0, REGIONS_NAMED).map((region) => `${sizeText(region)} at (${region.x}, ${region.y})`);
  const others = regions.length - named.length;
  return named.join(', ') + (others > 0 ? ` and ${counted(others, 'more region')}` : '');
}
