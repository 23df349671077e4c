// Finds routine files. One of these serves one command, so that each file is read once and no edit is missed later.
import { dirname, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { nearNames } from '../model/near.ts';
import { HarnessError } from '../support/errors.ts';
import { kindOfPath, resolvePath } from '../support/files.ts';
import { cached, once } from '../support/once.ts';
import { didYouMean, oneOf } from '../support/words.ts';
import { nearestRoot, type ProjectSettings, readProjectSettings } from './project.ts';
import { RoutineFile } from './routine-file.ts';

const ANY_ROUTINE = '**/*.{yaml,yml,json}';
const PLACES = ['design/tests/*.{yaml,yml}', `design/tests/routines/${ANY_ROUTINE}`, `routines/${ANY_ROUTINE}`];
const NOT_ROUTINES = ['**/node_modules/**', '**/design/tests/{reports,baselines}/**', '**/harness.{yaml,yml,json}'];
const EXTENSION = /\.(ya?ml|json)$/i;

export const WHERE_ROUTINES_LIVE = 'Routines live in routines/, design/tests/ and design/tests/routines/.';

export class Workspace {
  readonly cwd: string;
  /** The root of the working folder's project. */
  readonly root: string;
  readonly #roots = new Map<string, string>();
  readonly #files = new Map<string, RoutineFile>();
  readonly #names = new Map<string, Map<string, RoutineFile[]>>();
  readonly #settings = new Map<string, () => ProjectSettings>();

  constructor(cwd: string) {
    this.cwd = resolve(cwd);
    this.root = nearestRoot(this.cwd) ?? this.cwd;
  }

  settings(root: string): ProjectSettings {
    return cached(this.#settings, root, () => once(() => readProjectSettings(root)))();
  }

  file(path: string): RoutineFile {
    const folder = dirname(path);
    const root = cached(this.#roots, folder, () => nearestRoot(folder) ?? this.root);
    return cached(this.#files, path, () => new RoutineFile(root, path));
  }

  glob(folder: string, patterns: string | string[] = ANY_ROUTINE): RoutineFile[] {
    const options = { cwd: folder, ignore: NOT_ROUTINES, expandDirectories: false, caseSensitiveMatch: false };
    const found = globSync(patterns, options).filter((path) => EXTENSION.test(path));
    return found.sort().map((path) => this.file(resolve(folder, path)));
  }

  /** Every routine of a project, by name. More than one file for a name is a mistake. */
  names(root = this.root): Map<string, RoutineFile[]> {
    return cached(this.#names, root, () => {
      const names = new Map<string, RoutineFile[]>();
      for (const file of this.glob(root, PLACES)) cached(names, file.name.normalize(), () => []).push(file);
      return names;
    });
  }

  /** The routine with this path from `folder`, or with this name in the project. */
  find(wanted: string, folder = this.cwd, root = this.root): RoutineFile {
    const path = resolvePath(folder, wanted);
    if (EXTENSION.test(wanted) && kindOfPath(path)) return this.file(path);
    const names = this.names(root);
    const [found, ...others] = names.get(wanted.normalize()) ?? [];
    if (found && others.length > 0) throw sameName([found, ...others]);
    if (found) return found;

    const stem = wanted.replace(/^.*[\\/]/, '').replace(EXTENSION, '');
    const known = names.size > 0 && names.size <= 8 ? `There is ${oneOf([...names.keys()])}.` : WHERE_ROUTINES_LIVE;
    const hint = didYouMean(nearNames(stem, names.keys())) ?? known;
    throw new HarnessError('usage', `There is no routine "${wanted}". ${hint}`);
  }
}

export function sameName(files: RoutineFile[]): HarnessError {
  const list = files.map(({ file }) => file).join(' and ');
  const message = `${list} are both named "${files[0]?.name}". Rename one, or give it a "name".`;
  const diagnostics = files.map(({ file }) => ({ span: { file, line: 1, column: 1 }, message }));
  return new HarnessError('invalid_routine', message, { diagnostics });
}
