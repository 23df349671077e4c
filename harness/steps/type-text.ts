import { defineStep } from './define.ts';
import { text } from './fields.ts';

export const typeText = defineStep({
  type: 'typeText',
  description: 'Types text into whatever has the focus, a character a frame.',
  example: 'typeText: Ada',
  fields: { text: text.describe('What to type. A line break is Enter.') },
  main: 'text',
  role: 'input',
  async run(step, player) {
    for (const { segment } of new Intl.Segmenter().segment(step.text.replaceAll('\r\n', '\n'))) {
      await player.input.type(segment);
      await player.advance(1);
    }
  },
});
