import { statSync } from 'node:fs';
import path from 'node:path';
import { HarnessError } from '../support/errors.ts';
import type { Bundle } from './bundle.ts';
import { readAt } from './bytes.ts';
import { type Contents, depthOf } from './contents.ts';
import type { DesktopEntry } from './desktop-entry.ts';
import { programKind } from './program.ts';
import { relocator } from './relocate.ts';

/** What starts the game: a program, or the page of a web build. */
export interface Entry {
  /** Its name in the package; or, with `external`, a runtime of this machine that the package asks for. */
  name: string;
  external?: boolean;
  args: string[];
  env: Record<string, string>;
}

export interface Clues {
  /** Named by the user. */
  executable?: string;
  packageName?: string;
  desktop?: DesktopEntry;
  bundle?: Bundle;
}

const HELPERS =
  /^(chrome[-_]sandbox|.*crashpad.*|QtWebEngineProcess.*|unins.*|elevate\.exe|notification_helper\.exe)$/i;
const LIBRARIES = /\.(so(\.\d+)*|dll|dylib|node)$/i;

export function isPage(entry: Entry): boolean {
  return /\.html?$/i.test(entry.name);
}

/** Asks, in this order: the user, AppRun, Info.plist, the desktop entry, and the files themselves. */
export async function findEntry(
  contents: Contents,
  { executable, packageName, desktop, bundle }: Clues,
): Promise<Entry> {
  const plain = (name: string): Entry => ({ name, args: [], env: {} });
  if (executable) return plain(await named(contents, executable));
  const [appRun] = contents.find(/^([^/]+\/)?AppRun$/);
  // The runtime would also set APPIMAGE, with which an app that updates itself would overwrite the artifact.
  if (appRun) return { ...plain(appRun), env: { APPDIR: path.dirname(contents.pathOf(appRun)) } };
  if (bundle && !contents.has(bundle.executable)) throw startsNothing(bundle.file, bundle.executable);
  if (bundle) return plain(bundle.executable);
  if (desktop) return fromDesktop(contents, desktop);
  return plain(await guess(contents, packageName));
}

async function named(contents: Contents, executable: string): Promise<string> {
  const [name] = contents.endingWith(executable);
  if (name) return name;
  const found = await programsOf(contents);
  throw new HarnessError('usage', `has no ${executable}. Its programs: ${found.join(', ') || 'none'}.`);
}

function fromDesktop(contents: Contents, { file, command, env }: DesktopEntry): Entry {
  const [program = '', ...words] = command;
  const args = words.map(relocator(contents));
  // A bare name is looked up on the PATH. In a portable archive, the entry's own idea of its place means nothing.
  const base = path.posix.basename(program);
  const isInstalled = file.startsWith('usr/');
  const places = isInstalled ? [program, `bin/${base}`, `games/${base}`] : [program, base];
  const [name] = places.flatMap((place) => contents.endingWith(place));
  if (name) return { name, args, env };
  if (args.some((arg) => arg.includes(contents.root))) return { name: program, external: true, args, env };
  throw startsNothing(file, program);
}

async function guess(contents: Contents, packageName = ''): Promise<string> {
  const programs = await programsOf(contents);
  const pages = contents.find(/(^|\/)index\.html?$/);
  const [page] = pages.length > 0 ? pages : contents.find(/\.html?$/i);
  const level = (name: string): number => depthOf(name.replace(/(^|\/)(usr\/)?(bin|games)\/(?=[^/]+$)/, '$1'));
  const top = Math.min(...programs.map(level));
  if (page && depthOf(page) < top) return page;

  const candidates = programs.filter((name) => level(name) === top);
  const namesakes = candidates.filter(
    (name) => path.posix.parse(name).name.toLowerCase() === packageName.toLowerCase(),
  );
  const [only, ...others] = namesakes.length > 0 ? namesakes : candidates;
  if (!only) throw new HarnessError('bad_package', 'holds neither a program nor a page to start.');
  if (others.length === 0) return only;
  throw new HarnessError('usage', `has several programs: ${candidates.join(', ')}. Name one with --executable.`);
}

async function programsOf(contents: Contents): Promise<string[]> {
  const programs: string[] = [];
  for (const name of contents.find(/^(?!.*\.asar(\.unpacked)?\/)/)) {
    const base = path.posix.basename(name);
    if (HELPERS.test(base) || LIBRARIES.test(base)) continue;
    // One that has lost its permission to run is still the program, and is reported as such.
    const likely = /^[^.]+$|\.(exe|sh|bin|x86_64)$/i.test(base) || statSync(contents.pathOf(name)).mode & 0o111;
    if (likely && programKind(await readAt(contents.pathOf(name), 0, 20))) programs.push(name);
  }
  return programs;
}

function startsNothing(file: string, program: string): HarnessError {
  return new HarnessError('bad_package', `cannot start: its ${file} names ${program}, which is not in the package.`);
}
