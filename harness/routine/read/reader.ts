import type { Args, Script } from '../../model/routine.ts';
import type { Problems } from '../syntax/problems.ts';
import type { Node, Origin } from '../syntax/tree.ts';

/** Each param's value. Undefined while a routine is only being checked, and has been given none. */
export type Bindings = ReadonlyMap<string, Args[string] | undefined>;

/** What the reading of any one value needs to know. */
export interface Reader {
  problems: Problems;
  args: Bindings;
}

/** What the reading of steps needs besides. */
export interface StepReader extends Reader {
  /** Loads the routine that a `run` step names. */
  call(routine: string, args: Node | undefined, at: Origin): Script | undefined;
  /** Told of each step, so that a vast routine is refused before it fills the memory. */
  count(at: Origin): void;
}
