import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'yaml';
import { loadProject } from '../routine/index.ts';
import { settingsFileIn } from '../routine/project.ts';
import { pageOf } from '../routine/settings/game.ts';
import { Workspace } from '../routine/workspace.ts';
import { HarnessError } from '../support/errors.ts';
import { relativeTo } from '../support/files.ts';
import { nightlyWorkflow } from './nightly-workflow.ts';
import { type Recognised, recogniseGame } from './recognise-game.ts';
import { type FileChange, writeIfAbsent } from './user-files.ts';

export interface InitOptions {
  /** The folder that becomes the project's root. */
  cwd?: string;
  /** A folder, an HTML file or a URL. By default it is recognised. */
  game?: string;
  /** Also write a GitHub Actions workflow. */
  ci?: boolean;
}

export interface InitReport {
  /** What the game was taken to be. Absent when there were settings already. */
  found?: string;
  changes: FileChange[];
}

const REPORTS = 'design/tests/reports';

const FIRST_ROUTINE = `description: The game starts, and plays for two seconds without an error.
# Any uncaught error, console.error or missing file fails a run.
until:
  - frames: 120

# Next, play it and say what must come of that:
# steps:
#   - tap: Play
#   - key: { code: ArrowRight, ms: 500 }
# expect:
#   - text: Score
`;

/** Tells editors where the file's JSON Schema is, when the package is installed in the project. */
function schemaLine(root: string, folder: string, name: string): string {
  const schema = path.join(root, 'node_modules/game-harness/dist/schemas', name);
  return existsSync(schema) ? `# yaml-language-server: $schema=${relativeTo(folder, schema)}\n` : '';
}

async function namedGame(root: string, game: string): Promise<Recognised> {
  const page = pageOf((await loadProject(root, { game })).settings.game);
  if (page && !existsSync(page)) throw new HarnessError('usage', `There is no ${page}.`);
  return { found: game, game: page && path.isAbsolute(game) ? relativeTo(root, game) || '.' : game };
}

async function ignoreReports(root: string): Promise<FileChange[]> {
  const file = path.join(root, '.gitignore');
  if (!existsSync(file)) return existsSync(path.join(root, '.git')) ? [await writeIfAbsent(file, `${REPORTS}/\n`)] : [];
  const text = await readFile(file, 'utf8');
  if (text.includes(REPORTS)) return [];
  await appendFile(file, `${/[^\n]$/.test(text) ? '\n' : ''}${REPORTS}/\n`);
  return [{ file, change: 'updated' }];
}

/** Writes settings and a first routine. Whatever is there already stays. */
export async function init({ cwd = process.cwd(), game, ci = false }: InitOptions = {}): Promise<InitReport> {
  const root = path.resolve(cwd);
  const report: InitReport = { changes: [] };
  const existing = settingsFileIn(root);
  if (existing && game !== undefined)
    throw new HarnessError('usage', `${existing} is there already. Set "game" in it.`);
  if (existing) {
    report.changes.push({ file: existing, change: 'kept' });
  } else {
    const recognised = game === undefined ? await recogniseGame(root) : await namedGame(root, game);
    const text = schemaLine(root, root, 'settings.json') + stringify({ game: recognised.game }, { lineWidth: 0 });
    report.found = recognised.found;
    report.changes.push(await writeIfAbsent(path.join(root, 'harness.yaml'), text));
  }

  if (new Workspace(root).names().size === 0) {
    const folder = path.join(root, 'routines');
    const text = schemaLine(root, folder, 'routine.json') + FIRST_ROUTINE;
    report.changes.push(await writeIfAbsent(path.join(folder, 'starts.yaml'), text));
  }
  if (ci)
    report.changes.push(
      await writeIfAbsent(path.join(root, '.github/workflows/harness-nightly.yml'), nightlyWorkflow()),
    );
  report.changes.push(...(await ignoreReports(root)));
  return report;
}
