import { defineTool } from '../tool.ts';

export const playStop = defineTool({
  name: 'play_stop',
  description: 'Closes the game. An attached page is given back on real time.',
  fields: {},
  async run(_, { game }) {
    const stopped = game.isRunning;
    await game.stop();
    return { json: { instance: game.name, stopped, running: false } };
  },
});
