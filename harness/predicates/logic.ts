// Predicates made of others.
import { predicate, predicates } from '../support/schemas.ts';
import type { PredicateDefinitions } from './define.ts';

const of = predicates.describe('The predicates inside.');
const validate = ({ of }: { of: unknown[] }): string | undefined =>
  of.length === 0 ? 'needs at least one predicate' : undefined;

export const logicPredicates: PredicateDefinitions<'not' | 'all' | 'any'> = {
  not: {
    description: 'the predicate inside is false. One that is unreadable stays unreadable.',
    example: 'not: { text: Game over }',
    fields: { of: predicate.describe('The predicate inside.') },
    main: 'of',
    label: ({ of }, describe) => `not (${describe(of)})`,
  },
  all: {
    description: 'all of them hold on one frame.',
    example: 'all: [{ nodeGone: Boss }, $state.lives > 0]',
    fields: { of },
    main: 'of',
    validate,
    label: ({ of }, describe) => `all of (${of.map(describe).join(', ')})`,
  },
  any: {
    description: 'one of them holds.',
    example: 'any: [{ text: You win }, { text: Draw }]',
    fields: { of },
    main: 'of',
    validate,
    label: ({ of }, describe) => `any of (${of.map(describe).join(', ')})`,
  },
};
