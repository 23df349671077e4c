// From a routine as it is written to the runs that it stands for.
import { resolve } from 'node:path';
import { LIMITS } from '../model/limits.ts';
import type { Routine } from '../model/routine.ts';
import { relativeTo } from '../support/files.ts';
import { counted } from '../support/words.ts';
import { extentOf } from './extent.ts';
import { ROUTINE_FIELDS, ROUTINE_KEYS } from './fields.ts';
import type { ProjectSettings } from './project.ts';
import { missingArgs, type Params, readArgs, readParams, reportMissing, withDefaults } from './read/params.ts';
import type { Bindings, Reader } from './read/reader.ts';
import { readKey } from './read/value.ts';
import type { Written } from './routine-file.ts';
import { ScriptLoader } from './script-loader.ts';
import { type Layer, mergeSettings, readSettings } from './settings/merge.ts';
import { parseData } from './syntax/data.ts';
import { Problems } from './syntax/problems.ts';
import { itemsOf, type MapNode, type Origin, TOO_DEEP, TOO_MANY_STEPS } from './syntax/tree.ts';
import type { Workspace } from './workspace.ts';

export interface LoadOptions {
  workspace: Workspace;
  project: ProjectSettings;
  overrides?: Layer;
  /** They beat cases and defaults. Those that the routine has no param for are left for other routines. */
  args?: Record<string, unknown>;
  /** Check what can be checked without the arguments that are missing. The runs are then not fit to play. */
  lenient?: boolean;
}

export interface Loaded {
  runs: Routine[];
  params: Params;
  /** Whether some param has no value. */
  needsArgs: boolean;
  calls: Written[];
}

type About = Pick<Routine, 'description' | 'scope' | 'tags' | 'control'>;

function readAbout(tree: MapNode, reader: Reader): About {
  const { name, note, description, scope, tags, control } = ROUTINE_FIELDS;
  readKey(tree, 'name', name, reader);
  readKey(tree, 'note', note, reader);
  return {
    description: readKey(tree, 'description', description, reader),
    scope: readKey(tree, 'scope', scope, reader),
    tags: readKey(tree, 'tags', tags, reader) ?? [],
    control: readKey(tree, 'control', control, reader),
  };
}

interface Case {
  label?: string;
  given: Bindings;
  at: Origin;
}

function readCases(name: string, tree: MapNode, params: Params, flags: Bindings, reader: Reader): Case[] {
  const node = tree.entries.get('cases')?.node;
  if (!node) return [{ given: flags, at: tree.entries.get('params')?.at ?? tree.at }];
  if (itemsOf(node).length === 0) reader.problems.add(node.at, '"cases" is empty, so nothing would run.');
  const cases = new Map<string, Case>();
  for (const item of itemsOf(node)) {
    const given = new Map([...readArgs(name, params, item, reader), ...flags]);
    const label = [...given].map(([key, value]) => `${key}=${value}`).join(',') || 'default';
    if (cases.has(label) && flags.size === 0) reader.problems.add(item.at, 'This case is given twice.');
    cases.set(label, { label, given, at: item.at });
  }
  return [...cases.values()];
}

function enforceLimits({ steps, settings }: Routine, at: Origin, problems: Problems): void {
  const extent = extentOf(steps, settings.fps);
  if (extent.depth > LIMITS.depth) problems.limit(at, TOO_DEEP);
  if (extent.steps > LIMITS.steps) problems.limit(at, TOO_MANY_STEPS);
  if (extent.frames > LIMITS.frames) {
    problems.limit(at, `These steps are past the limit of ${counted(LIMITS.frames, 'frame')} (10 million).`);
  }
}

/** Throws one error with all that is wrong. */
export function loadRoutine(written: Written, options: LoadOptions): Loaded {
  const { workspace, project, overrides, args = {}, lenient = false } = options;
  const { name, root, file, folder } = written;
  const problems = new Problems();
  const plain: Reader = { problems, args: new Map() };
  const tree = written.tree(problems);
  if (tree.entries.size === 0 && file) problems.add(tree.at, 'This routine is empty.', 'Give it steps, or a check.');

  const about = readAbout(tree, plain);
  const params = readParams(tree.entries.get('params')?.node, problems);
  const ownArgs = Object.fromEntries(Object.entries(args).filter(([key]) => params.has(key)));
  const flags = readArgs(name, params, parseData(ownArgs, problems, 'args'), plain);
  const loader = new ScriptLoader(workspace, problems);
  const sources = { ...project.sources, ...written.sources };
  let needsArgs = false;

  const runs = readCases(name, tree, params, flags, plain).map(({ label, given, at }): Routine => {
    const missing = missingArgs(params, given);
    needsArgs ||= missing.length > 0;
    if (!lenient) reportMissing(name, missing, at, 'Pass --arg NAME=…, or give it a default.', problems);
    const bindings = withDefaults(params, given);
    const own = { stated: readSettings('A routine', tree, { problems, args: bindings }, ROUTINE_KEYS), folder };
    const settings = mergeSettings(root, overrides ? [project, own, overrides] : [project, own]);
    const routine = {
      name,
      root,
      file,
      case: label,
      ...about,
      settings,
      sources,
      ...loader.read(written, tree, bindings),
    };
    enforceLimits(routine, tree.entries.get('steps')?.at ?? tree.at, problems);
    return routine;
  });
  problems.throwIfAny();

  const calls = [...loader.callees.keys()];
  for (const callee of calls) {
    for (const [path, hash] of Object.entries(callee.sources))
      sources[relativeTo(root, resolve(callee.root, path))] = hash;
  }
  return { runs, params, needsArgs, calls };
}
