import type { Routine } from '../model/routine.ts';
import type { RunStep } from '../steps/run.ts';

const FOUND_BY_NAME = /^(routines|design\/tests\/routines)\/|^design\/tests\/[^/]+\.yaml$/;

/** A routine that plays all of `first`, checks included, and then `sequel`, with the `fail` of both in force. */
export function followedBy(first: Routine, sequel: Routine): Routine {
  const call: RunStep = {
    type: 'run',
    routine: FOUND_BY_NAME.test(first.file ?? '') ? first.name : `./${first.file}`,
    script: first,
    ...(Object.keys(first.args).length > 0 && { args: first.args }),
  };
  const { steps, until, expect, fail, watch } = sequel;
  return {
    ...first,
    steps: [call, ...steps],
    until,
    expect,
    fail: [...first.fail, ...fail],
    watch: [...first.watch, ...watch],
    control: sequel.control,
  };
}
