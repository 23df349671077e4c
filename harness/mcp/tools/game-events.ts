import * as z from 'zod';
import type { GameEvent } from '../../model/journal.ts';
import type { Player } from '../../model/player.ts';
import { count } from '../arguments.ts';
import { observed } from '../brief.ts';
import { loadSequel } from '../load.ts';
import { cursor, type Page, pageOf } from '../paging.ts';
import { mishap, playOn } from '../playing.ts';
import { defineTool } from '../tool.ts';

const KINDS = ['signal', 'command', 'sound', 'spawn', 'dialog'] as const satisfies GameEvent['kind'][];

export const gameEvents = defineTool({
  name: 'game_events',
  description: 'What has happened in the game, oldest first: signals, commands, sounds, new nodes and dialogs.',
  fields: {
    cursor,
    kinds: z.array(z.enum(KINDS)).optional().describe('Only these.'),
    waitFrames: count.describe('With nothing to report, lets up to this many frames pass until there is.'),
  },
  async run({ cursor: from, kinds = [...KINDS], waitFrames = 0 }, call) {
    const { game } = call;
    const { events } = await game.newestJournal();
    const read = (after = from): Page<GameEvent> =>
      pageOf(events, game.earlier.events, { cursor: after, most: 50, matches: ({ kind }) => kinds.includes(kind) });

    const drive = async (player: Player): Promise<void> => {
      for (let waited = 0; waited < waitFrames; waited++) {
        const newest = game.earlier.events + events.total;
        await player.advance(1);
        if (read(newest).entries.length > 0) return;
      }
    };
    const waits = waitFrames > 0 && read().entries.length === 0;
    const report = waits ? await playOn(await loadSequel('events', {}, call), call, { drive }) : undefined;

    const { entries, ...page } = read();
    const result = { frame: game.session?.page?.frame, events: entries, ...page, ...(report && mishap(report)) };
    return { json: await observed(game, result, report) };
  },
});
