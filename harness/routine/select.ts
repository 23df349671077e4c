// Which routines a command means, loaded and ready to run.
import { isDynamicPattern } from 'tinyglobby';
import { nearNames } from '../model/near.ts';
import type { Routine } from '../model/routine.ts';
import { HarnessError } from '../support/errors.ts';
import { kindOfPath, resolvePath } from '../support/files.ts';
import { didYouMean, oneOf } from '../support/words.ts';
import { isMacro } from './extent.ts';
import { type Loaded, type LoadOptions, loadRoutine } from './load.ts';
import { readOverrides } from './project.ts';
import { suggest } from './read/issues.ts';
import type { RoutineFile } from './routine-file.ts';
import { sameName, WHERE_ROUTINES_LIVE, Workspace } from './workspace.ts';

export interface SelectOptions {
  cwd: string;
  /** Names, files, folders or globs. None means every routine of the project. */
  names?: string[];
  /** Keeps the routines that have any of these as a tag or as their scope. */
  tags?: string[];
  /** Text is turned into each param's type. */
  args?: Record<string, unknown>;
  /** Settings as in harness.yaml, with paths from `cwd`. They beat all others. */
  overrides?: object;
  /** Leaves out macros, unless they were asked for by their own name or path. */
  suite?: boolean;
  /** Finding nothing is no error. */
  mayBeEmpty?: boolean;
}

export interface InvalidRoutine {
  name: string;
  file: string;
  error: HarnessError;
}

export interface Selection {
  routines: Routine[];
  invalid: InvalidRoutine[];
}

export interface Chosen {
  file: RoutineFile;
  /** Asked for by its own name or path, and not as one of many. */
  named: boolean;
  /** Set when another file has the same name. */
  clash?: HarnessError;
}

function everyFile(workspace: Workspace): Chosen[] {
  return [...workspace.names().values()].flatMap((files) =>
    files.map((file) => ({ file, named: false, clash: files.length > 1 ? sameName(files) : undefined })),
  );
}

function filesFor(wanted: string, workspace: Workspace): Chosen[] {
  const path = resolvePath(workspace.cwd, wanted);
  const kind = kindOfPath(path);
  const isMany = kind === 'folder' || (!kind && isDynamicPattern(wanted));
  if (!isMany || workspace.names().has(wanted)) return [{ file: workspace.find(wanted), named: true }];
  const files = kind ? workspace.glob(path) : workspace.glob(workspace.cwd, wanted.replaceAll('\\', '/'));
  if (files.length === 0) throw new HarnessError('usage', `No routine matches "${wanted}".`);
  return files.map((file) => ({ file, named: false }));
}

function withTags(chosen: Chosen[], tags: string[], mayBeEmpty: boolean): Chosen[] {
  const tagsOf = ({ file }: Chosen): string[] => [...(file.stated('tags') ?? []), ...(file.stated('scope') ?? [])];
  // A file that cannot be parsed may be one of those that were asked for.
  const kept = chosen.filter((each) => !each.file.stated('tags') || tagsOf(each).some((tag) => tags.includes(tag)));
  if (kept.length > 0 || mayBeEmpty) return kept;
  const hint = didYouMean(tags.flatMap((tag) => nearNames(tag, chosen.flatMap(tagsOf)))) ?? '';
  throw new HarnessError('usage', `No routine has the tag ${oneOf(tags)}. ${hint}`.trim());
}

export function chooseFiles(
  workspace: Workspace,
  names: string[] = [],
  tags: string[] = [],
  mayBeEmpty = false,
): Chosen[] {
  const all = names.length > 0 ? names.flatMap((name) => filesFor(name, workspace)) : everyFile(workspace);
  const chosen = [...new Map(all.map((each) => [each.file, each])).values()];
  return tags.length > 0 ? withTags(chosen, tags, mayBeEmpty) : chosen;
}

/** The routine, or why it is invalid. */
export function tryToLoad({ file, clash }: Chosen, options: LoadOptions): Loaded | HarnessError {
  try {
    return clash ?? loadRoutine(file, options);
  } catch (error) {
    if (error instanceof HarnessError) return error;
    throw error;
  }
}

export function refuseStrayArgs(args: object | undefined, routines: (Loaded | HarnessError)[]): void {
  const valid = routines.filter((each): each is Loaded => !(each instanceof HarnessError));
  // An invalid routine may be the one that has the param.
  if (valid.length === 0 || valid.length < routines.length) return;
  const known = [...new Set(valid.flatMap(({ params }) => [...params.keys()]))];
  const stray = Object.keys(args ?? {}).find((name) => !known.includes(name));
  if (stray !== undefined) throw new HarnessError('usage', `There is no param "${stray}". ${suggest(stray, known)}`);
}

/** Throws when nothing matches, or when the settings are invalid. One invalid routine does not hide the others. */
export async function selectRoutines(options: SelectOptions): Promise<Selection> {
  const { cwd, names, tags, args, overrides, suite, mayBeEmpty } = options;
  const workspace = new Workspace(cwd);
  const shared = { workspace, args, overrides: readOverrides(overrides, workspace.cwd) };
  const load = (each: Chosen, lenient: boolean): Loaded | HarnessError =>
    tryToLoad(each, { ...shared, project: workspace.settings(each.file.root), lenient });

  const tried = chooseFiles(workspace, names, tags, mayBeEmpty).map((each) => ({
    each,
    first: load(each, !each.named),
  }));
  const loads = tried.map(({ first }) => first);
  refuseStrayArgs(args, loads);

  const called = new Set(loads.flatMap((each) => (each instanceof HarnessError ? [] : each.calls)));
  const selection: Selection = { routines: [], invalid: [] };
  for (const { each, first } of tried) {
    const needsArgs = !(first instanceof HarnessError) && first.needsArgs;
    // Without its arguments, a part of other routines is played through them, and a macro has no check to lose.
    if (needsArgs && (called.has(each.file) || first.runs.every(isMacro))) continue;
    const loaded = needsArgs ? load(each, false) : first;
    if (loaded instanceof HarnessError)
      selection.invalid.push({ name: each.file.name, file: each.file.file, error: loaded });
    else for (const run of loaded.runs) if (each.named || !suite || !isMacro(run)) selection.routines.push(run);
  }
  if (selection.routines.length + selection.invalid.length > 0 || mayBeEmpty) return selection;
  const unfit = suite ? 'Each one needs arguments, or is a macro: it has no check.' : 'Each one needs arguments.';
  const reason = tried.length > 0 ? unfit : WHERE_ROUTINES_LIVE;
  throw new HarnessError('usage', `There is no routine to run in ${workspace.root}. ${reason}`);
}

/** The one routine that a name means: its first case, if it has several. Throws when it is invalid. */
export async function selectOne({ cwd, args, overrides }: SelectOptions, name: string): Promise<Routine> {
  const { routines, invalid } = await selectRoutines({ cwd, names: [name], args, overrides });
  if (invalid[0]) throw invalid[0].error;
  if (new Set(routines.map(({ file }) => file)).size > 1) {
    throw new HarnessError('usage', `"${name}" names several routines, and only one can be played first.`);
  }
  return routines[0] as Routine;
}
