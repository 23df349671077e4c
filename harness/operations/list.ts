import { isMacro } from '../routine/extent.ts';
import type { Param } from '../routine/read/params.ts';
import { type Surveyed, survey } from '../routine/survey.ts';
import { HarnessError } from '../support/errors.ts';

export interface ListOptions {
  cwd?: string;
  /** Names, files, folders or globs. None means every routine of the project. */
  names?: string[];
  tags?: string[];
}

export interface ListedRoutine {
  name: string;
  file: string;
  description?: string;
  scope?: string;
  tags: string[];
  params: Record<string, Param>;
  /** One label for each of its `cases`. */
  cases: string[];
  /** It has no check, so suites leave it out. */
  macro: boolean;
  /** Why it is invalid. */
  error?: string;
}

function summarise({ name, file, loaded }: Surveyed): ListedRoutine {
  if (loaded instanceof HarnessError) {
    return { name, file, tags: [], params: {}, cases: [], macro: false, error: loaded.message };
  }
  const { description, scope, tags = [] } = loaded.runs[0] ?? {};
  const cases = loaded.runs.flatMap((run) => run.case ?? []);
  const params = Object.fromEntries(loaded.params);
  return { name, file, description, scope, tags, params, cases, macro: loaded.runs.every(isMacro) };
}

/** The project's routines by name, invalid ones too. */
export async function list({ cwd = process.cwd(), names, tags }: ListOptions = {}): Promise<ListedRoutine[]> {
  const found = survey({ cwd, names, tags }).routines;
  return found.map(summarise).sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
