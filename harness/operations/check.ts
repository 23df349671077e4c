import { existsSync } from 'node:fs';
import path from 'node:path';
import { type ErrorCode, FORMAT_VERSION } from '../model/results.ts';
import type { Settings } from '../model/settings.ts';
import type { Diagnostic } from '../model/source.ts';
import { pageOf } from '../routine/settings/game.ts';
import { mergeSettings } from '../routine/settings/merge.ts';
import { type Survey, survey } from '../routine/survey.ts';
import { WHERE_ROUTINES_LIVE } from '../routine/workspace.ts';
import { HarnessError } from '../support/errors.ts';
import { relativeTo } from '../support/files.ts';
import { type HashedFile, hashFiles } from './project-files.ts';

export interface CheckOptions {
  cwd?: string;
  /** Names, files, folders or globs. None means every routine of the project. */
  names?: string[];
  tags?: string[];
  args?: Record<string, unknown>;
  /** False leaves `files` empty, and saves reading the whole game. */
  hashes?: boolean;
}

export interface CheckReport {
  formatVersion: typeof FORMAT_VERSION;
  ok: boolean;
  error?: ErrorCode;
  /** Every problem, ready to print. */
  message?: string;
  routines: { name: string; file: string; ok: boolean }[];
  diagnostics: Diagnostic[];
  /** Paths that the settings name and that do not exist now. A build may yet make them. */
  warnings: string[];
  /** The settings, the routines and the game's own files, for the barrier's `expect`. */
  files: HashedFile[];
}

interface InUse {
  root: string;
  settings: Settings;
  sources: Record<string, string>;
}

/** The settings in force: each project's, and each run's. */
function inUse({ projects, routines }: Survey): { ofProjects: InUse[]; ofRuns: InUse[] } {
  const ofProjects = [...projects].flatMap(([root, project]) =>
    project instanceof HarnessError
      ? []
      : [{ root, settings: mergeSettings(root, [project]), sources: project.sources }],
  );
  return { ofProjects, ofRuns: routines.flatMap(({ loaded }) => (loaded instanceof HarnessError ? [] : loaded.runs)) };
}

function missingPaths(root: string, all: InUse[]): string[] {
  const named = new Set(all.flatMap(({ settings }) => [pageOf(settings.game) ?? [], settings.probes].flat()));
  return [...named].filter((file) => !existsSync(file)).map((file) => relativeTo(root, file));
}

/** Validates routines and settings without a browser. */
export async function check(options: CheckOptions = {}): Promise<CheckReport> {
  const { cwd = process.cwd(), names, tags, args, hashes = true } = options;
  const found = survey({ cwd, names, tags, args });
  const { root, projects, routines } = found;
  const { ofProjects, ofRuns } = inUse(found);
  const all = [...ofProjects, ...ofRuns];
  const errors = [...projects.values(), ...routines.map(({ loaded }) => loaded)].filter(
    (each) => each instanceof HarnessError,
  );
  const missing = missingPaths(root, ofRuns.length > 0 ? ofRuns : ofProjects);
  const sources = all.flatMap((each) => Object.keys(each.sources).map((file) => path.resolve(each.root, file)));
  if (errors.length + sources.length === 0 && missing.length > 0) {
    throw new HarnessError('usage', `There is nothing to check in ${root}. ${WHERE_ROUTINES_LIVE}`);
  }

  // A routine's problems come again with each routine that calls it.
  const distinct = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  const paragraphs = distinct(errors.flatMap(({ message }) => message.split('\n\n')));
  const checked = [...sources, ...routines.map(({ file }) => path.resolve(root, file))];
  const settings = all.map((each) => each.settings);
  return {
    formatVersion: FORMAT_VERSION,
    ok: errors.length === 0,
    ...(errors[0] && { error: errors[0].code, message: paragraphs.join('\n\n') }),
    routines: routines.map(({ name, file, loaded }) => ({ name, file, ok: !(loaded instanceof HarnessError) })),
    diagnostics: distinct(errors.flatMap(({ details, message }) => details.diagnostics ?? [{ message }])),
    warnings: missing.map((file) => `${file} does not exist, and a run will need it.`),
    files: hashes ? await hashFiles(root, checked, settings) : [],
  };
}
