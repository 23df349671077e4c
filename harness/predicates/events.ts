// Predicates on what has happened in the run.
import * as z from 'zod';
import { frameCount, jsonObject, pattern, text } from '../support/schemas.ts';
import { counted } from '../support/words.ts';
import type { PredicateDefinitions } from './define.ts';

export const eventPredicates: PredicateDefinitions<'command' | 'signal' | 'sound' | 'log' | 'newErrors' | 'frames'> = {
  command: {
    description: 'the game carried out this command in this run.',
    example: 'command: { name: buy, args: { item: sword } }',
    fields: {
      name: text.describe('The command, as the game names it.'),
      args: jsonObject.optional().describe('Arguments that it had, among others.'),
    },
    main: 'name',
    label: ({ name, args }) => `command ${name}${args ? ` ${JSON.stringify(args)}` : ''}`,
  },
  signal: {
    description: 'the game sent this signal in this run.',
    example: 'signal: { name: hit, node: Star }',
    fields: {
      name: text.describe('The signal, as the game names it.'),
      node: text.optional().describe('The node that sent it.'),
    },
    main: 'name',
    label: ({ name, node }) => `signal ${name}${node ? ` from ${node}` : ''}`,
  },
  sound: {
    description: 'a sound started and could be heard.',
    example: 'sound: coin',
    fields: { match: pattern.optional().describe("A substring or a `/regex/` of the sound's name.") },
    main: 'match',
    label: ({ match }) => (match ? `sound ${match}` : 'a sound'),
  },
  log: {
    description: 'a console line matched.',
    example: 'log: /level \\d+ loaded/',
    fields: { match: pattern.describe('A substring or a `/regex/`.') },
    main: 'match',
    label: ({ match }) => `log ${match}`,
  },
  newErrors: {
    description: 'that many errors happened. In `until` or `expect` it excuses the errors after frame 0.',
    example: 'newErrors: 1',
    fields: { min: z.int().min(1).default(1).describe('How many, at least.') },
    main: 'min',
    label: ({ min }) => `at least ${counted(min, 'new error')}`,
  },
  frames: {
    description: 'the run has reached this frame.',
    example: 'frames: 300',
    fields: { n: frameCount.describe('The frame. It extends `maxFrames` as needed.') },
    main: 'n',
    label: ({ n }) => `frame ${n}`,
  },
};
