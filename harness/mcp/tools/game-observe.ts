import * as z from 'zod';
import { count, names } from '../arguments.ts';
import { briefValue, briefWatch, observed, unlessEmpty } from '../brief.ts';
import { loadSequel } from '../load.ts';
import { listNodes, PICTURE_SIZE, picture, someLines } from '../looking.ts';
import { mishap, playOn } from '../playing.ts';
import { defineTool } from '../tool.ts';

export const gameObserve = defineTool({
  name: 'game_observe',
  description:
    'Reads the running game: its snapshot, visible text and nodes, and a picture if asked, all of one frame. With `frames` or `sampleMs` that much game time passes first, without input, and what was watched comes back as first, last, min, max and changes.',
  fields: {
    nodes: names.describe('Ids, names or types. By default the first few that are visible.'),
    watch: names.describe('Expressions or node names.'),
    frames: count.describe('Frames to let pass.'),
    sampleMs: z.number().min(0).optional().describe('The same in milliseconds. `frames` wins.'),
    screenshot: z.boolean().optional().describe('Adds a picture.'),
  },
  async run({ nodes, watch = [], frames, sampleMs, screenshot }, call) {
    const { game } = call;
    const { page } = game.live;
    const duration = frames === undefined ? sampleMs && { ms: sampleMs } : frames && { frames };
    const body = duration
      ? { steps: [{ wait: duration }], watch: [...new Set([...watch, ...(nodes ?? [])])] }
      : { watch };
    const report =
      duration || watch.length > 0 ? await playOn(await loadSequel('observe', body, call), call) : undefined;
    const meanwhile = report && {
      ...mishap(report),
      ...unlessEmpty({ changed: report.result.game.changed, watch: briefWatch(report.result.watch) }),
    };
    if (page.isDead) return { json: await observed(game, { ...meanwhile }, report) };

    const [{ snapshot }, text, listed] = await Promise.all([
      page.call('summary'),
      page.call('visibleText'),
      listNodes(page, nodes),
    ]);
    const result = {
      frame: page.frame,
      ...meanwhile,
      snapshot: briefValue(snapshot),
      text: someLines(text),
      ...listed,
    };
    const png = screenshot ? await picture(page, PICTURE_SIZE) : undefined;
    return { json: await observed(game, result, report), png };
  },
});
