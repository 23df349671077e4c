import { defineStep } from './define.ts';
import { frameCount, jsonObject, text } from './fields.ts';

export const bot = defineStep({
  type: 'bot',
  description:
    'Lets a TypeScript `tick(bot)` play until it calls `done`. One that never does plays until `until` is met.',
  example: 'bot: { file: bots/catcher.ts, args: { goal: 500 }, maxFrames: 2000 }',
  fields: {
    file: text.describe("The bot's path from this file, or the name of one in design/tests/bots."),
    args: jsonObject.optional().describe('What it reads as `bot.args`.'),
    maxFrames: frameCount.optional().describe('Its budget, in place of the setting.'),
  },
  main: 'file',
  role: 'input',
  judges: true,
  async run(step, player) {
    const { playBot } = await import('./bot/play.ts');
    await playBot(step, player);
  },
});
