import type { Routine } from '../model/routine.ts';
import { HarnessError } from '../support/errors.ts';
import { loadRoutine } from './load.ts';
import { readOverrides } from './project.ts';
import type { Written } from './routine-file.ts';
import { refuseStrayArgs, type SelectOptions } from './select.ts';
import { parseData } from './syntax/data.ts';
import { Workspace } from './workspace.ts';

export interface InlineOptions extends Pick<SelectOptions, 'cwd' | 'args' | 'overrides'> {
  name: string;
  /** A routine as plain data, in short or long forms. Its paths start from `cwd`. */
  body: object;
}

/** A routine that has no file, in the project around `cwd`. */
export async function inlineRoutine({ cwd, name, body, args, overrides }: InlineOptions): Promise<Routine> {
  const workspace = new Workspace(cwd);
  const written: Written = {
    name,
    root: workspace.root,
    folder: workspace.cwd,
    sources: {},
    tree(problems) {
      const tree = parseData(body, problems);
      if (tree.kind === 'map') return tree;
      throw new HarnessError('invalid_routine', 'A routine must be a map of keys, such as steps and expect.');
    },
  };
  const project = workspace.settings(workspace.root);
  const loaded = loadRoutine(written, { workspace, project, args, overrides: readOverrides(overrides, workspace.cwd) });
  refuseStrayArgs(args, [loaded]);
  const [routine, ...others] = loaded.runs;
  if (!routine || others.length > 0) throw new HarnessError('invalid_routine', 'A routine with cases needs a file.');
  return routine;
}
