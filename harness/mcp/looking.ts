// Reading a frozen game. No time passes here.
import type { Rect } from '../model/geometry.ts';
import type { NodeInfo } from '../model/nodes.ts';
import type { GamePage } from '../run/session/game-page.ts';
import { pixelsOnScreen } from '../steps/screenshot.ts';
import { HarnessError } from '../support/errors.ts';
import { didYouMean, shorten } from '../support/words.ts';
import { briefNode } from './brief.ts';

const MOST_LINES = 20;
const MOST_TARGETS = 15;
const MOST_NAMED_NODES = 30;
const MOST_OTHER_NODES = 6;
export const PICTURE_SIZE = 1024;

/** The first lines, and how many more there are. */
export function someLines(lines: string[]): string[] {
  const distinct = [...new Set(lines)];
  const first = distinct.slice(0, MOST_LINES).map((line) => shorten(line, 120));
  return distinct.length > MOST_LINES ? [...first, `(${distinct.length - MOST_LINES} more lines)`] : first;
}

/** What a player would see: the text, and the names of what can be pressed. */
export async function lookAround(page: GamePage): Promise<{ text: string[]; targets: unknown[] }> {
  const [text, targets] = await Promise.all([page.call('visibleText'), page.call('targets', MOST_TARGETS)]);
  return {
    text: someLines(text),
    targets: targets.map(({ place }) => (Object.keys(place).length === 1 && place.target) || place),
  };
}

/** The nodes with these ids, names or types; with none, the first that are visible and have a name. */
export async function listNodes(page: GamePage, names: string[] | undefined): Promise<object> {
  const { nodes, total } = await page.call('nodes', names ? { names, limit: MOST_NAMED_NODES } : {});
  const listed = names ? nodes : nodes.filter(isTelling).slice(0, MOST_OTHER_NODES);
  const isListed = (name: string): boolean => nodes.some(({ type }) => type.toLowerCase() === name.toLowerCase());
  const absent = names
    ? await page.call(
        'absent',
        names.filter((name) => !isListed(name)),
      )
    : [];
  return { nodes: listed.map(briefNode), nodeCount: total, ...(absent.length > 0 && { absent }) };
}

/** A PNG of this frame or of one target, no larger than `maxSize` either way. */
export async function picture(page: GamePage, maxSize: number, target?: string): Promise<Uint8Array> {
  const clip = target === undefined ? undefined : await boundsOf(page, target);
  const { width, height } = clip ?? page.viewport;
  return page.capture(clip, Math.min(1, maxSize / (Math.max(width, height) * page.viewport.scale)));
}

async function boundsOf(page: GamePage, target: string): Promise<Rect> {
  const [bounds, ...others] = await page.call('boundsOf', { target });
  const clip = bounds && others.length === 0 && pixelsOnScreen(bounds, await page.call('shownSize'));
  if (clip) return clip;
  const [absent] = await page.call('absent', [target]);
  const problem = others.length > 0 ? `${others.length + 1} visible things match it` : 'nothing visible matches it';
  throw new HarnessError(
    'usage',
    `"${target}" cannot be pictured: ${problem}. ${didYouMean(absent?.near ?? []) ?? ''}`.trim(),
  );
}

/** Text is in every answer anyway. */
function isTelling({ name, type, visible }: NodeInfo): boolean {
  return visible && name !== '' && type !== 'canvas';
}
