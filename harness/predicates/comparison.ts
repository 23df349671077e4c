import * as z from 'zod';
import type { Comparison, Operator } from '../model/predicates.ts';
import { json, text } from '../support/schemas.ts';

const SIGNS: Record<Operator, string> = {
  eq: '=',
  ne: '≠',
  gt: '>',
  gte: '≥',
  lt: '<',
  lte: '≤',
  contains: 'contains',
};

export const path = text.describe('Dotted, with numbers for array items, and `length`: `enemies.0.hp`.');

export const comparison = {
  op: z
    .enum(Object.keys(SIGNS) as Operator[])
    .default('eq')
    .describe('Nothing is coerced: `eq` is structural, and ordering needs two numbers.'),
  value: json.describe('What to compare with.'),
};

export function comparisonProblem({ op, value }: Comparison): string | undefined {
  const orders = ['gt', 'gte', 'lt', 'lte'].includes(op);
  return orders && typeof value !== 'number' ? `needs a number as its value, since ${op} orders numbers` : undefined;
}

export function describeComparison(subject: string, { op, value }: Comparison): string {
  return `${subject} ${SIGNS[op]} ${JSON.stringify(value)}`;
}
