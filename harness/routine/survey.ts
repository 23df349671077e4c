// Every chosen routine and its settings, validated without being run.
import { basename, dirname } from 'node:path';
import { HarnessError } from '../support/errors.ts';
import { kindOfPath, relativeTo, resolvePath } from '../support/files.ts';
import { cached } from '../support/once.ts';
import type { Loaded } from './load.ts';
import { type ProjectSettings, SETTINGS_FILE } from './project.ts';
import { chooseFiles, refuseStrayArgs, type SelectOptions, tryToLoad } from './select.ts';
import { Workspace } from './workspace.ts';

export interface Surveyed {
  name: string;
  /** Relative to the survey's root. */
  file: string;
  loaded: Loaded | HarnessError;
}

export interface Survey {
  root: string;
  /** The settings of each project that was met, or what is wrong with them. */
  projects: Map<string, ProjectSettings | HarnessError>;
  routines: Surveyed[];
}

/** A routine that needs arguments is checked as far as it can be without them. A name may be a settings file. */
export function survey({ cwd, names = [], tags, args }: Omit<SelectOptions, 'overrides'>): Survey {
  const workspace = new Workspace(cwd);
  const projects: Survey['projects'] = new Map();
  const settingsOf = (root: string): ProjectSettings => {
    const project = cached(projects, root, () => {
      try {
        return workspace.settings(root);
      } catch (error) {
        if (error instanceof HarnessError) return error;
        throw error;
      }
    });
    // Invalid settings are reported once, and do not hide what is wrong in the routines.
    return project instanceof HarnessError ? { stated: {}, folder: root, sources: {} } : project;
  };

  const pathOf = (name: string): string => resolvePath(workspace.cwd, name);
  const settingsFiles = names.filter((name) => SETTINGS_FILE.test(basename(name)) && kindOfPath(pathOf(name)));
  const routineNames = names.filter((name) => !settingsFiles.includes(name));
  for (const name of settingsFiles) settingsOf(dirname(pathOf(name)));
  if (names.length === 0) settingsOf(workspace.root);

  const chosen =
    settingsFiles.length > 0 && routineNames.length === 0 ? [] : chooseFiles(workspace, routineNames, tags);
  const routines = chosen.map((each) => ({
    name: each.file.name,
    file: relativeTo(workspace.root, each.file.path),
    loaded: tryToLoad(each, { workspace, project: settingsOf(each.file.root), args, lenient: true }),
  }));
  refuseStrayArgs(
    args,
    routines.map(({ loaded }) => loaded),
  );
  return { root: workspace.root, projects, routines };
}
