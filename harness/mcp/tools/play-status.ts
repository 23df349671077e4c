import { observed, unlessEmpty } from '../brief.ts';
import { defineTool } from '../tool.ts';

export const playStatus = defineTool({
  name: 'play_status',
  description:
    'Whether the game is running, with its frame, draw calls and count of errors, and which other instances there are.',
  fields: {},
  readOnly: true,
  async run(_, { game, games }) {
    const instances = games.running.map((each) => ({ instance: each.name, frame: each.session?.page?.frame ?? 0 }));
    if (!game.isRunning) {
      return { json: { revision: {}, stale: false, result: { running: false, why: game.whyStopped, instances } } };
    }
    const { session, page } = game.live;
    const { draws, fault } = await page.call('summary');
    const { seed, clock } = session.routine.settings;
    const { errorCount, leaks } = session.journal;
    const url = session.stage?.url ?? page.tab.url;
    const facts = { url, frame: page.frame, seed, clock, draws, errors: errorCount, fault, ...unlessEmpty({ leaks }) };
    return { json: await observed(game, { running: true, ...facts, instances }) };
  },
});
