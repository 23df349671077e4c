import * as z from 'zod';
import type { Rect } from '../model/geometry.ts';
import type { Player } from '../model/player.ts';
import { defineStep } from './define.ts';
import { rect, target, text } from './fields.ts';
import { clipOf, region, regionProblem } from './screenshot.ts';

const mask = z.union([
  text,
  rect,
  z.strictObject({ target: text, index: target.index }),
  z.strictObject({ selector: text, index: target.index }),
]);

/** What each mask covers on this frame, in the pixels of a picture of `clip`. */
async function locateMasks(
  masks: z.output<typeof mask>[],
  player: Player,
  clip?: Rect,
): Promise<Record<string, Rect[]>> {
  // A clip is pictured at the device's scale, and the whole screen at the page's zoom as well.
  const zoom = clip ? 1 : player.viewport.width / (await player.probe('shownSize')).width;
  const scale = player.viewport.scale * zoom;
  const inPicture = ({ x, y, width, height }: Rect): Rect => ({
    x: (x - (clip?.x ?? 0)) * scale,
    y: (y - (clip?.y ?? 0)) * scale,
    width: width * scale,
    height: height * scale,
  });
  const located: Record<string, Rect[]> = {};
  for (const each of masks) {
    const what = typeof each === 'string' ? { target: each } : each;
    const rects = 'width' in what ? [what] : await player.probe('boundsOf', what);
    located[JSON.stringify(each)] = rects.map(inPicture);
  }
  return located;
}

export const matchScreenshot = defineStep({
  type: 'matchScreenshot',
  description: 'Compares this frame with its baseline, which `harness approve` writes. The run goes on either way.',
  example: 'matchScreenshot: { name: shop, mask: [Clock] }',
  fields: {
    name: text.describe("The baseline's name."),
    ...region,
    mask: z
      .union([mask, z.array(mask)])
      .optional()
      .describe('What is not compared: targets, `{selector}` or rectangles of the viewport.'),
    maxDiffPixels: z.int().min(0).optional().describe('How many pixels may differ. By default 0.'),
    threshold: z
      .number()
      .min(0)
      .lt(1)
      .optional()
      .describe('How far apart two colours may be, where 1 is black against white. By default 0: every pixel counts.'),
  },
  main: 'name',
  role: 'check',
  validate: regionProblem,
  async run(step, player) {
    const { baselineFile, baselineStem } = await import('../visual/baselines.ts');
    const { checkPicture } = await import('../visual/check.ts');
    const { name, span, threshold = 0, maxDiffPixels = 0 } = step;
    const { routine } = player;
    const clip = await clipOf(step, player);
    const baseline = baselineFile(baselineStem(routine, name, player.viewport));
    const finding = await checkPicture({
      root: routine.root,
      name,
      baseline,
      threshold,
      maxDiffPixels,
      actual: await player.capture(clip),
      masks: () => locateMasks([step.mask ?? []].flat(), player, clip),
      async maker() {
        const { version, renderer } = await player.browserInfo();
        return { browser: version, renderer, routine: routine.file };
      },
      include: (file, bytes) => player.stage.include(file, bytes),
      save: (side, png) => player.savePicture(`${name}-${side}`, png),
    });
    player.recordVisual({ name, frame: player.frame, baseline, span, ...finding });
    player.note(finding.detail);
  },
});
