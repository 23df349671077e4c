import * as z from 'zod';
import { sizeOf } from '../../visual/picture.ts';
import { observed } from '../brief.ts';
import { PICTURE_SIZE, picture } from '../looking.ts';
import { defineTool } from '../tool.ts';

export const viewportScreenshot = defineTool({
  name: 'viewport_screenshot',
  description:
    'A picture of the frame on which the game stands, for art and layout. For a score or a label, game_observe is cheaper and exact.',
  fields: {
    maxSize: z.number().min(16).optional().describe(`The longest side, in pixels. By default ${PICTURE_SIZE}.`),
    target: z.string().optional().describe('Only this node or text.'),
  },
  readOnly: true,
  async run({ maxSize = PICTURE_SIZE, target }, { game }) {
    const { page } = game.live;
    const png = await picture(page, maxSize, target);
    return { json: await observed(game, { frame: page.frame, ...sizeOf(png) }), png };
  },
});
