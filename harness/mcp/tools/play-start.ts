import { commonSettings, hashes } from '../arguments.ts';
import { startGame } from '../playing.ts';
import { defineTool } from '../tool.ts';

export const playStart = defineTool({
  name: 'play_start',
  description:
    'Starts the game afresh from the files on disk and freezes it at frame 0, for game_input and game_observe. Answers with its state, its visible text and what can be tapped. It also takes any setting of harness.yaml, such as viewport, device, state or storage.',
  fields: { expect: hashes, ...commonSettings },
  run: ({ expect, ...settings }, call) => startGame({ origin: { settings }, expect }, call),
});
