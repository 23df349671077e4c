import type { Rect, Size } from '../model/geometry.ts';
import type { Target } from '../model/places.ts';
import type { Player } from '../model/player.ts';
import { defineStep } from './define.ts';
import { rect, target, text } from './fields.ts';

/** The fields that choose a part of the screen. */
export const region = { ...target, clip: rect.optional().describe('A rectangle of the viewport, in CSS pixels.') };

export type Region = Target & { clip?: Rect };

export function regionProblem({ target, selector, clip }: Region): string | undefined {
  const given = [target, selector, clip].filter((field) => field !== undefined);
  return given.length > 1 ? 'takes one of target, selector and clip' : undefined;
}

/** The whole pixels of the viewport that a region covers, or undefined for all of it. Waits for a target. */
export async function clipOf({ target, selector, index, clip }: Region, player: Player): Promise<Rect | undefined> {
  const isNamed = target !== undefined || selector !== undefined;
  const wanted = isNamed ? (await player.aim({ target, selector, index }, 'seen')).bounds : clip;
  if (!wanted) return isNamed ? player.fail('the target has no bounds to picture') : undefined;
  return pixelsOnScreen(wanted, await player.probe('shownSize')) ?? player.fail('none of it is on the screen');
}

/** The whole pixels of the viewport that a rectangle touches, if any. */
export function pixelsOnScreen(wanted: Rect, viewport: Size): Rect | undefined {
  const x = Math.max(0, Math.floor(wanted.x));
  const y = Math.max(0, Math.floor(wanted.y));
  const width = Math.min(viewport.width, Math.ceil(wanted.x + wanted.width)) - x;
  const height = Math.min(viewport.height, Math.ceil(wanted.y + wanted.height)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export const screenshot = defineStep({
  type: 'screenshot',
  description: 'Saves a picture of this frame beside the report, as evidence.',
  example: 'screenshot: boss-fight',
  fields: { name: text.default('screenshot').describe("The picture's name."), ...region },
  main: 'name',
  validate: (step) =>
    step.name === 'final' ? 'cannot be named "final", which is the last frame\'s name' : regionProblem(step),
  async run(step, player) {
    await player.savePicture(step.name, await player.capture(await clipOf(step, player)), true);
  },
});
