// Predicates on the game's nodes.
import * as z from 'zod';
import { text } from '../support/schemas.ts';
import { comparison, comparisonProblem, describeComparison } from './comparison.ts';
import type { PredicateDefinitions } from './define.ts';

const name = text.describe("A node's id or name.");

export const nodePredicates: PredicateDefinitions<
  'nodeProperty' | 'nodeMoved' | 'nodeAppeared' | 'nodeGone' | 'nonFinite'
> = {
  nodeProperty: {
    description: "a node's property compares true.",
    example: 'nodeProperty: { name: Door, path: visible, value: false }',
    fields: { name, path: text.describe("`text`, `visible`, `position.x`, or any of the engine's."), ...comparison },
    main: 'name',
    validate: comparisonProblem,
    label: (fields) => describeComparison(`${fields.name}.${fields.path}`, fields),
  },
  nodeMoved: {
    description: 'a node has moved since frame 0: within the bounds, and by 0.5 or more unless a bound asks for less.',
    example: 'nodeMoved: { name: Player, axis: x, min: 100 }',
    fields: {
      name,
      axis: z.enum(['x', 'y', 'z']).optional().describe('Judge the signed change on this axis, not the distance.'),
      min: z.number().optional().describe('The lower bound.'),
      max: z.number().optional().describe('The upper bound.'),
    },
    main: 'name',
    validate: ({ min = -Infinity, max = Infinity }) => (min > max ? 'can never hold: min is above max' : undefined),
    label: ({ name, axis, min, max }) => {
      const bounds = [axis && `on ${axis}`, min !== undefined && `≥ ${min}`, max !== undefined && `≤ ${max}`];
      return [name, 'moved', ...bounds].filter(Boolean).join(' ');
    },
  },
  nodeAppeared: {
    description: 'a name that was absent at frame 0 is present, or there are more nodes of that type.',
    example: 'nodeAppeared: Bullet',
    fields: { query: text.describe("A node's name, or a type.") },
    main: 'query',
    label: ({ query }) => `${query} appeared`,
  },
  nodeGone: {
    description: 'a node was seen in this run and is absent now.',
    example: 'nodeGone: Boss',
    fields: { name },
    main: 'name',
    label: ({ name }) => `${name} is gone`,
  },
  nonFinite: {
    description: "a node's position, or a coordinate in the state, is NaN or infinite.",
    example: 'nonFinite: {}',
    fields: {},
    label: () => 'a position is not finite',
  },
};
