import type { Settings } from '../model/settings.ts';
import { readOverrides } from './project.ts';
import { mergeSettings } from './settings/merge.ts';
import { Workspace } from './workspace.ts';

export interface Project {
  /** Absolute. */
  root: string;
  settings: Settings;
  /** The settings file, if there is one, with its sha256. */
  sources: Record<string, string>;
}

/** The project around `cwd`. Throws when its settings are invalid. */
export async function loadProject(cwd: string, overrides?: object): Promise<Project> {
  const workspace = new Workspace(cwd);
  const { root } = workspace;
  const project = workspace.settings(root);
  const settings = mergeSettings(root, [project, readOverrides(overrides, workspace.cwd)]);
  return { root, settings, sources: project.sources };
}

/** The root of the project around `cwd`, whether or not its settings are valid. */
export function projectRoot(cwd: string): string {
  return new Workspace(cwd).root;
}
