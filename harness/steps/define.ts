import type * as z from 'zod';
import type { Player } from '../model/player.ts';
import type { Predicate } from '../model/predicates.ts';
import type { Step } from '../model/routine.ts';

/** A step in long form, with the fields of its definition. */
export type StepWith<Fields extends z.ZodRawShape> = Step & z.output<z.ZodObject<Fields>>;

/** All there is to know about one type of step. Its schema, MCP description and reference page follow from this. */
export interface StepDefinition<Fields extends z.ZodRawShape = z.ZodRawShape, Read extends Step = Step> {
  type: string;
  description: string;
  /** One line of YAML. */
  example: string;
  fields: Fields;
  /** The field that the short form's value fills. `duration` stands for `ms` or `frames`: `wait: 30f`. */
  main?: (keyof Fields & string) | 'duration';
  /** `input` is what a player does, and what a control run leaves out. A `check` makes a routine more than a macro. */
  role?: 'input' | 'check';
  /** It is input that brings a verdict of its own, which it gives with `player.passed`. */
  judges?: boolean;
  /** What is wrong with the fields taken together, if anything. */
  validate?(step: Read): string | undefined;
  /** The predicates that it will read, which have to be watched from frame 0. */
  predicates?(step: Read): Predicate[];
  run(step: Read, player: Player): Promise<void>;
}

/** Types a definition's functions by its fields. The parser sees to it that they get only steps of that shape. */
export function defineStep<Fields extends z.ZodRawShape>(
  definition: StepDefinition<Fields, StepWith<Fields>>,
): StepDefinition {
  return definition as unknown as StepDefinition;
}
