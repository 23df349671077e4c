import { briefGameError, observed, unlessEmpty } from '../brief.ts';
import { cursor, level, pageOf, since } from '../paging.ts';
import { defineTool } from '../tool.ts';

export const readErrors = defineTool({
  name: 'read_errors',
  description:
    "Uncaught errors, rejections, console.error lines and failed loads, with frame, wall time and the game's source line. It works after a failed start too.",
  fields: { since, cursor, level: level.describe('`error` leaves out warnings and ignored errors.') },
  readOnly: true,
  async run({ level: least, ...request }, { game }) {
    const journal = await game.newestJournal();
    const onlyErrors = least === 'error';
    const { entries, ...page } = pageOf(journal.errors, game.earlier.errors, {
      ...request,
      most: 20,
      matches: ({ ignored }) => !(onlyErrors && ignored),
    });
    await Promise.all(entries.map((error) => game.session?.locate(error)));
    const warnings = unlessEmpty({ warnings: onlyErrors ? [] : [...journal.warnings] });
    return { json: await observed(game, { errors: entries.map(briefGameError), ...page, ...warnings }) };
  },
});
