import path from 'node:path';
import type { Reporter } from '../harness/model/events.ts';
import { nearNames } from '../harness/model/near.ts';
import { HarnessError } from '../harness/support/errors.ts';
import { didYouMean, oneOf } from '../harness/support/words.ts';
import type { ReporterContext } from './context.ts';

interface BuiltIn {
  /** What it writes in the command's folder, when it is given no file. */
  file?: string;
  load(): Promise<{ default(context: ReporterContext): Reporter | Promise<Reporter> }>;
}

const REPORTERS = new Map<string, BuiltIn>([
  ['terminal', { load: () => import('./terminal/index.ts') }],
  ['json', { load: () => import('./json.ts') }],
  ['junit', { file: 'junit.xml', load: () => import('./junit.ts') }],
  ['html', { file: 'index.html', load: () => import('./html/index.ts') }],
  ['github', { load: () => import('./github.ts') }],
]);

/** A built-in's name or a module's path, either with `=FILE` after it; or, from the library, a reporter itself. */
export type ReporterChoice = string | Reporter;

export interface ChosenReporter {
  name: string;
  reporter: Reporter;
  /** It prints the result of the whole command, and so ends after every reporter that might still fail. */
  isLast: boolean;
}

export interface ReporterPlace {
  root: string;
  cwd: string;
  folder: string;
}

function parse(choice: string, { cwd, folder }: ReporterPlace): { name: string; file?: string } {
  const [name = '', given] = choice.split(/=(.*)/s);
  if (given && name === 'terminal') throw new HarnessError('usage', 'The terminal reporter takes no file.');
  const standard = REPORTERS.get(name)?.file;
  return { name, file: given ? path.resolve(cwd, given) : standard && path.join(folder, standard) };
}

async function create(name: string, context: ReporterContext): Promise<Reporter> {
  const builtIn = REPORTERS.get(name);
  if (builtIn) return (await builtIn.load()).default(context);
  if (/[./\\]/.test(name)) return (await import('./module.ts')).loadReporter(path.resolve(context.cwd, name), context);
  const names = [...REPORTERS.keys()];
  const hint = didYouMean(nearNames(name, names)) ?? `Use ${oneOf([...names, 'the path of a module'])}.`;
  throw new HarnessError('usage', `There is no reporter "${name}". ${hint}`);
}

export async function loadReporters(choices: ReporterChoice[], place: ReporterPlace): Promise<ChosenReporter[]> {
  const named = [...new Set(choices)].filter((choice) => typeof choice === 'string').map((each) => parse(each, place));
  const screen = named.some(({ name, file }) => name === 'json' && !file) ? process.stderr : process.stdout;
  const files = Object.fromEntries(named.flatMap(({ name, file }) => (file ? [[name, file]] : [])));
  const chosen = choices
    .filter((choice) => typeof choice !== 'string')
    .map((reporter) => ({ name: 'custom', reporter, isLast: false }));
  for (const { name, file } of named) {
    const reporter = await create(name, { root: place.root, cwd: place.cwd, file, screen, files });
    chosen.push({ name, reporter, isLast: !file && (name === 'json' || name === 'terminal') });
  }
  return chosen;
}
