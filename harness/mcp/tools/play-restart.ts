import { commonSettings, hashes } from '../arguments.ts';
import { startGame } from '../playing.ts';
import { defineTool } from '../tool.ts';

export const playRestart = defineTool({
  name: 'play_restart',
  description:
    'As play_start, but keeps the settings that the last start was given. Call it after an edit: a running game never hot-reloads.',
  fields: { expect: hashes, ...commonSettings },
  run({ expect, ...settings }, call) {
    const { origin } = call.game;
    return startGame({ origin: { ...origin, settings: { ...origin.settings, ...settings } }, expect }, call);
  },
});
