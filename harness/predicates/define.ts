import type * as z from 'zod';
import type { Predicate, PredicateFields, PredicateKind } from '../model/predicates.ts';

/** The Node half of one kind of predicate. Its evaluator is in probes/predicates/. */
export interface PredicateDefinition<Fields> {
  /** Finishes the sentence "True when…". */
  description: string;
  /** One line of YAML. */
  example: string;
  fields: { [Name in keyof Required<Fields>]: z.ZodType<Fields[Name]> };
  /** The field that the short form's value fills. */
  main?: keyof Fields & string;
  /** What is wrong with the fields taken together, if anything. */
  validate?(fields: Fields): string | undefined;
  /** The predicate in a few words. `describe` labels those inside it. */
  label(fields: Fields, describe: (inner: Predicate) => string): string;
}

export type PredicateDefinitions<Kinds extends PredicateKind = PredicateKind> = {
  [Kind in Kinds]: PredicateDefinition<PredicateFields[Kind]>;
};
