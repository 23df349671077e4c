import * as z from 'zod';
import type { Json } from '../../model/json.ts';
import type { Player } from '../../model/player.ts';
import { HarnessError } from '../../support/errors.ts';
import { shorten } from '../../support/words.ts';
import { briefValue, observed, unlessEmpty } from '../brief.ts';
import { loadSequel } from '../load.ts';
import { mishap, playOn } from '../playing.ts';
import { defineTool } from '../tool.ts';

const MOST_CHARS = 20_000;
/** Code with no call, assignment or the like only reads, and a saved routine is better without it. */
const MAY_WRITE = /[(`]|(?<![=!<>])=(?![=>])|<<=|>>=|\+\+|--|\b(delete|await|new)\b/;

export const gameEval = defineTool({
  name: 'game_eval',
  description:
    "Runs JavaScript in the game's global scope and gives its value. It has $state, $game, $node(name), $nodes(type) and the project's refs, and may await. What it arranges, no player could do.",
  fields: { js: z.string().describe('An expression or statements.') },
  async run({ js }, call) {
    const { game } = call;
    const { page } = game.live;
    const routine = await loadSequel('eval', { steps: [{ eval: js }] }, call);
    let value: Json | undefined;
    const drive = async (player: Player): Promise<void> => {
      value = await player.evaluate(js);
    };
    const remembered = MAY_WRITE.test(js) ? routine.steps : [];
    const report = await playOn({ ...routine, steps: [] }, call, { drive }).finally(() => {
      if (value === undefined && remembered.length > 0) game.history.leaveOut(`eval ${shorten(js, 60)}`);
    });
    const { outcome } = report.result;
    if (outcome.kind === 'step')
      throw new HarnessError('unreadable', `The code did not give a value: ${outcome.detail}`);
    if (value !== undefined && remembered.length > 0) game.history.replaceLast(remembered);

    const changed = unlessEmpty({ changed: report.result.game.changed });
    const result = {
      frame: page.frame,
      value: value === undefined ? undefined : briefValue(value, MOST_CHARS),
      ...changed,
      ...mishap(report),
    };
    return { json: await observed(game, result, report) };
  },
});
