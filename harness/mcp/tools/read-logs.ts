import { shorten } from '../../support/words.ts';
import { observed } from '../brief.ts';
import { cursor, LEVELS, level, pageOf, since } from '../paging.ts';
import { defineTool } from '../tool.ts';

export const readLogs = defineTool({
  name: 'read_logs',
  description:
    "The game's console, oldest first, each line with its frame and wall time. `more` counts lines still to read from `cursor`, and `missed` those that are no longer kept.",
  fields: { since, cursor, level: level.describe('The least level.') },
  readOnly: true,
  async run({ level: least = 'debug', ...request }, { game }) {
    const { logs } = await game.newestJournal();
    const { entries, ...page } = pageOf(logs, game.earlier.logs, {
      ...request,
      most: 50,
      matches: (line) => LEVELS.indexOf(line.level) >= LEVELS.indexOf(least),
    });
    const lines = entries.map((line) => ({
      ...line,
      text: line.text.length > 1000 ? shorten(line.text, 1000) : line.text,
    }));
    return { json: await observed(game, { logs: lines, ...page }) };
  },
});
