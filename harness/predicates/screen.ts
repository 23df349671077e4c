// Predicates on what a player sees.
import { colord, extend } from 'colord';
import names from 'colord/plugins/names';
import * as z from 'zod';
import { coordinate, pattern, rect, space, text } from '../support/schemas.ts';
import type { PredicateDefinitions } from './define.ts';

extend([names]);

const color = z
  .string()
  .refine((css) => colord(css).isValid(), 'must be a colour such as "#ff8800", "rgb(255, 136, 0)" or orange')
  .refine((css) => colord(css).alpha() === 1, 'must be opaque, as every pixel of the screen is')
  .overwrite((css) => colord(css).toHex());

export const screenPredicates: PredicateDefinitions<'text' | 'pixel' | 'screenChanged'> = {
  text: {
    description: 'visible text, in the DOM or on a canvas, contains it. Unreadable until the game has shown some text.',
    example: 'text: Game over',
    fields: {
      value: text.optional().describe('Whole words: `x3` is not in `x30`.'),
      match: pattern.optional().describe('A substring or a `/regex/`, in place of `value`.'),
      selector: text.optional().describe('Read only the elements that match this CSS selector.'),
    },
    main: 'value',
    validate: ({ value, match }) => {
      if (value?.trim() === '') return 'needs a value that is not blank';
      return (value === undefined) === (match === undefined) ? 'needs either a value or a match' : undefined;
    },
    label: ({ value, match, selector }) => {
      const wanted = value === undefined ? `matching ${match}` : JSON.stringify(value);
      return `text ${wanted}${selector ? ` in ${selector}` : ''}`;
    },
  },
  pixel: {
    description: 'the pixel at a point has a colour. The frames on which it is judged are drawn.',
    example: 'pixel: { x: 50%, y: 50%, color: "#ff0000", tolerance: 8 }',
    fields: {
      x: coordinate.describe('Canvas pixels from the left, a percentage, or `{js: …}`.'),
      y: coordinate.describe('Canvas pixels from the top, a percentage, or `{js: …}`.'),
      space: space.optional().describe('What `x` and `y` measure.'),
      color: color.describe('A CSS colour: `"#ff8800"`, `"rgb(255, 136, 0)"`, `"hsl(32 100% 50%)"` or a name.'),
      tolerance: z.number().min(0).max(255).default(0).describe('How far each channel may be off, from 0 to 255.'),
    },
    label: ({ x, y, color }) => {
      const point = [x, y].map((each) => (typeof each === 'object' ? each.js : each));
      return `pixel (${point.join(', ')}) is ${color}`;
    },
  },
  screenChanged: {
    description: 'the picture differs from frame 0. The frames on which it is judged are drawn.',
    example: 'screenChanged: { clip: { x: 0, y: 0, width: 200, height: 50 } }',
    fields: { clip: rect.optional().describe('Compare only this rectangle.') },
    main: 'clip',
    label: ({ clip }) => `screen changed${clip ? ` in ${clip.width}x${clip.height} at (${clip.x}, ${clip.y})` : ''}`,
  },
};
