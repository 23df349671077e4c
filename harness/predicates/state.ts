// Predicates on what the game holds.
import * as z from 'zod';
import { condition, text } from '../support/schemas.ts';
import { comparison, comparisonProblem, describeComparison, path } from './comparison.ts';
import type { PredicateDefinitions } from './define.ts';

export const statePredicates: PredicateDefinitions<'expr' | 'gameState' | 'gameStateChanged' | 'axis'> = {
  expr: {
    description: "the expression is truthy in the game's global scope. A bare string is an `expr`.",
    example: '$state.score >= 60',
    fields: {
      js: condition.describe(
        'Reads `refs`, `$state`, `$frame`, `$args`, `$vars`, `$game`, `$node(name)` and `$nodes(nameOrType)`.',
      ),
    },
    main: 'js',
    label: ({ js }) => js,
  },
  gameState: {
    description: "a value of the game's snapshot compares true.",
    example: 'gameState: { path: score, op: gte, value: 60 }',
    fields: { path, ...comparison },
    main: 'path',
    validate: comparisonProblem,
    label: (fields) => describeComparison(fields.path, fields),
  },
  gameStateChanged: {
    description: "a value of the game's snapshot differs from frame 0.",
    example: 'gameStateChanged: { path: lives, by: -1 }',
    fields: { path, by: z.number().optional().describe('The signed change must have reached this.') },
    main: 'path',
    label: ({ path, by }) => `${path} changed${by === undefined ? '' : ` by ${by}`}`,
  },
  axis: {
    description: "the game's input axis compares true.",
    example: 'axis: { name: horizontal, op: gt, value: 0.5 }',
    fields: { name: text.describe('The axis, as the game names it.'), ...comparison },
    main: 'name',
    validate: comparisonProblem,
    label: (fields) => describeComparison(`axis ${fields.name}`, fields),
  },
};
