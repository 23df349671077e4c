import path from 'node:path';
import type { Routine, Step } from '../../model/routine.ts';
import { loadProject, routineToYaml, statedParams, statedSettings } from '../../routine/index.ts';
import { relativeTo, resolvePath } from '../../support/files.ts';
import type { Fault } from './fault.ts';

/** From this many, the same step over and over reads better as a `repeat`. */
const REPEATED = 3;

export interface Draft {
  /** The routine in which the monkey played. */
  routine: Routine;
  /** Its steps before the monkey's. */
  before: Step[];
  /** What takes the monkey's place. */
  steps: Step[];
  fault: Fault;
  description: string;
}

export function withRepeats(steps: Step[]): Step[] {
  const runs: Step[][] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (run && JSON.stringify(run[0]) === JSON.stringify(step)) run.push(step);
    else runs.push([step]);
  }
  return runs.flatMap((run) =>
    run.length < REPEATED ? run : [{ type: 'repeat', times: run.length, steps: run.slice(0, 1) }],
  );
}

/** The same steps, for a routine in another folder: the files that they name are named from there. */
function movedTo(folder: string, steps: Step[], root: string): Step[] {
  return steps.map((step) => {
    const moved: Step & Record<string, unknown> = { ...step };
    const from = step.span ? path.dirname(path.resolve(root, step.span.file)) : root;
    for (const field of ['routine', 'file']) {
      const named = moved[field];
      const isPath = typeof named === 'string' && /[/\\]|\.\w+$/.test(named);
      if (isPath) moved[field] = relativeTo(folder, resolvePath(from, named));
    }
    if (moved.steps) moved.steps = movedTo(folder, moved.steps, root);
    return moved;
  });
}

/** The text of an ordinary routine that shows the fault, for a file in `folder`. */
export async function routineText(
  { routine, before, steps, fault, description }: Draft,
  folder: string,
): Promise<string> {
  const { root, settings, args } = routine;
  const project = await loadProject(root);
  return routineToYaml({
    description,
    ...statedSettings(settings, project.settings, folder),
    params: statedParams(args),
    steps: [...movedTo(folder, before, root), ...steps],
    fail: fault.guard && [fault.guard],
  });
}
