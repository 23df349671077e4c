// Reads what a routine plays and judges, with the routines that it calls.
import { LIMITS } from '../model/limits.ts';
import type { Script } from '../model/routine.ts';
import { HarnessError } from '../support/errors.ts';
import { cached } from '../support/once.ts';
import { ROUTINE_FIELDS, ROUTINE_KEYS } from './fields.ts';
import { missingArgs, type Params, readArgs, readParams, reportMissing, toArgs, withDefaults } from './read/params.ts';
import { readChecks } from './read/predicate.ts';
import type { Bindings, Reader, StepReader } from './read/reader.ts';
import { readSteps } from './read/step.ts';
import { readKey } from './read/value.ts';
import type { Written } from './routine-file.ts';
import { readSettings } from './settings/merge.ts';
import type { Problems } from './syntax/problems.ts';
import { type MapNode, type Node, type Origin, TOO_MANY_STEPS } from './syntax/tree.ts';
import type { Workspace } from './workspace.ts';

interface Callee {
  tree: MapNode;
  params: Params;
  /** By their arguments. */
  scripts: Map<string, Script>;
}

/** One of these loads all the cases of one routine. */
export class ScriptLoader {
  /** The routines that were called, at any depth. */
  readonly callees = new Map<Written, Callee>();
  #stepsRead = 0;

  constructor(
    readonly workspace: Workspace,
    readonly problems: Problems,
  ) {}

  /** `chain` is the routine, after those whose calls led to it. */
  read(routine: Written, tree: MapNode, args: Bindings, chain = [routine]): Script {
    const reader: StepReader = {
      problems: this.problems,
      args,
      call: (name, given, at) => {
        const callee = this.#find(name, routine, at);
        return callee && this.#call(callee, given, at, reader, chain);
      },
      count: (at) => {
        // Room for the `repeat` and `run` steps themselves, which do not count once they are expanded.
        if (++this.#stepsRead > 2 * LIMITS.steps) this.problems.limit(at, TOO_MANY_STEPS);
      },
    };
    const part = (key: string): Node | undefined => tree.entries.get(key)?.node;
    return {
      args: toArgs(args),
      uses: readKey(tree, 'uses', ROUTINE_FIELDS.uses, reader) ?? [],
      steps: readSteps(part('steps'), reader),
      until: readChecks(part('until'), reader),
      fail: readChecks(part('fail'), reader),
      expect: readChecks(part('expect'), reader),
      // These may be expressions, into which nothing is spliced.
      watch: readKey(tree, 'watch', ROUTINE_FIELDS.watch, { ...reader, args: new Map() }) ?? [],
    };
  }

  #find(name: string, caller: Written, at: Origin): Written | undefined {
    try {
      const callee = this.workspace.find(name, caller.folder, caller.root);
      cached(this.callees, callee, () => {
        const tree = callee.tree(this.problems);
        return { tree, params: readParams(tree.entries.get('params')?.node, this.problems), scripts: new Map() };
      });
      return callee;
    } catch (error) {
      if (!(error instanceof HarnessError) || error.code === 'limit') throw error;
      const [reason] = error.message.split('\n');
      return this.problems.add(at, error.code === 'usage' ? error.message : `"${name}" cannot be run: ${reason}`);
    }
  }

  #call(callee: Written, given: Node | undefined, at: Origin, caller: Reader, chain: Written[]): Script | undefined {
    if (chain.includes(callee)) {
      const cycle = [...chain.slice(chain.indexOf(callee)), callee].map(({ name }) => name);
      return this.problems.add(at, `${callee.name} would run itself, in a cycle: ${cycle.join(' → ')}.`);
    }
    if (chain.length > LIMITS.depth) this.problems.limit(at, `This is past the limit of calls ${LIMITS.depth} deep.`);

    const { tree, params, scripts } = this.callees.get(callee) as Callee;
    const stated = readArgs(callee.name, params, given, caller);
    reportMissing(callee.name, missingArgs(params, stated), at, 'Add args: { NAME: … }.', this.problems);
    const args = withDefaults(params, stated);
    return cached(scripts, JSON.stringify([...args.values()]), () => {
      // Its settings do not apply, but a misspelt `expect` among them would be a check lost.
      readSettings('A routine', tree, { problems: this.problems, args }, ROUTINE_KEYS);
      return this.read(callee, tree, args, [...chain, callee]);
    });
  }
}
