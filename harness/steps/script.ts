import { shorten } from '../support/words.ts';
import { defineStep } from './define.ts';
import { script, text } from './fields.ts';

export const evalStep = defineStep({
  type: 'eval',
  description: 'Runs code in the game, to arrange its state. Frames pass only if it awaits them.',
  example: 'eval: player.health = 1',
  fields: { js: script.describe('An expression or statements. It may await.') },
  main: 'js',
  async run(step, player) {
    await player.evaluate(step.js);
    player.note('arranged by code, which no player can do');
  },
});

export const remember = defineStep({
  type: 'remember',
  description: 'Keeps a copy of a value as `$vars.name`, across reloads too.',
  example: 'remember: { name: before, js: $state.score }',
  fields: { name: text.describe('Its name under `$vars`.'), js: script.describe('The value. It may await.') },
  main: 'name',
  async run(step, player) {
    player.note(shorten(JSON.stringify(await player.evaluate(step.js, step.name))));
  },
});
