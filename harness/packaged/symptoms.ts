// What is seen to go wrong with a package, put in terms of what was left out of it or set up wrongly.
import { fileURLToPath } from 'node:url';
import { HarnessError } from '../support/errors.ts';
import { isInside, relativeTo } from '../support/files.ts';
import { describeExit, type Exit } from '../support/process.ts';
import type { Contents } from './contents.ts';
import { namesFor } from './expected.ts';
import { missingLibraries } from './libraries.ts';
import type { Package } from './package.ts';

const STDERR_LINES = 12;

/** What Chromium says on any machine without a desktop session or a GPU. */
const NOISE = /dbus|^DevTools listening|:(ERROR|WARNING):.*(gpu|gl_|viz|vaapi|gcm|cpufreq)|Fontconfig|^\s*$/i;

/** How Electron and Node report an error of the main process, which no page is told of. */
const MAIN_PROCESS_ERROR =
  /A JavaScript error occurred in the main process|App threw an error during load|Uncaught Exception:|UnhandledPromiseRejectionWarning: (?!Unhandled)|Error occurred in handler for|electron: Failed to load URL: (?!.*ERR_ABORTED)/;

const NO_SANDBOX_HERE = /No usable sandbox|SUID sandbox helper binary was found|Failed to move to new namespace/;

/** The end of what an app wrote, without the noise. */
export function lastWords(output: string): string {
  const lines = output.split(/\r?\n/).filter((line) => !NOISE.test(line));
  return lines.length > 0 ? `\nIt wrote:\n${lines.slice(-STDERR_LINES).join('\n')}` : '';
}

/** Each one with the lines that go on with it: the error and its stack. */
export function mainProcessErrors(output: string): string[] {
  const paragraphs = output.split(/\r?\n(?![ \t]|Uncaught Exception:|\w*Error\b(?! occurred))/);
  const errors = paragraphs.filter((paragraph) => MAIN_PROCESS_ERROR.test(paragraph));
  return errors.map((error) => `The app's main process reported an error: ${error.trim()}`);
}

/** Why an app ended by itself. Throws when that is this machine's fault, and not the package's. */
export async function whyItEnded({ contents, entry }: Package, exit: Exit, output: string): Promise<string> {
  if (NO_SANDBOX_HERE.test(output)) {
    const fix = 'Allow user namespaces (on Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0).';
    throw new HarnessError('browser_failed', `This machine cannot start the app's sandbox, which stays on. ${fix}`);
  }
  if ((exit.error as NodeJS.ErrnoException | undefined)?.code === 'EACCES') {
    return `${entry.name} is not marked as executable in the package, so no player can start it.`;
  }
  const [, program, library] = /^(.*): error while loading shared libraries: ([^:]+)/m.exec(output) ?? [];
  const libraries = program ? new Set([library, ...(await missingLibraries(program, contents))]) : undefined;
  const missing = libraries ? [...libraries].join(', ') : /Library not loaded: (\S+)/.exec(output)?.[1];
  const ended = `${entry.name} ${describeExit(exit)}`;
  const cause = missing
    ? `A shared library is missing: ${missing}. Ship it, or declare it as a dependency. ${ended}.`
    : `The app ended early: ${ended}.`;
  return cause + lastWords(output).replaceAll(`${contents.root}/`, '');
}

/** A file's name in the package, if the URL is of a file in it. */
export function nameAt(contents: Contents, url: string): string | undefined {
  const file = pathAt(url);
  return file && isInside(contents.root, file) ? relativeTo(contents.root, file) : undefined;
}

export function pathAt(url: string): string | undefined {
  try {
    return fileURLToPath(url);
  } catch {
    return undefined;
  }
}

/** Why a file of the game did not load, if the package shows it. `name` is where in it the URL leads. */
export function whyNotLoaded(contents: Contents, url: string, name: string | undefined): string | undefined {
  if (name !== undefined) {
    if (contents.has(name)) return undefined;
    const otherCase = contents.names.find((each) => each.toLowerCase() === name.toLowerCase());
    return otherCase ? `${name} is spelt ${otherCase} in the package` : `${name} is missing from the package`;
  }
  const { pathname } = new URL(url);
  const [meant] = namesFor(contents, pathname);
  const there = meant ? `, although the package has ${meant}` : '';
  return `${pathname} is a root-relative URL, which leads out of the game's folder${there}. Make it relative, as with Vite's base: './'`;
}
