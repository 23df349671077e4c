import { stat, writeFile } from 'node:fs/promises';
import escapeRegExp from 'escape-string-regexp';
import { hasMagic, readAt } from './bytes.ts';
import type { Contents } from './contents.ts';

/** The start of a path that belongs to one package: `opt/My Game`, `usr/bin/game`, `usr/share/games/game`. */
const OWN_PLACE =
  /^(opt|etc|srv|usr(\/local)?\/(bin|games|lib(64|exec|\/games|\/\w+-linux-\w+)?|share(\/games)?))\/[^/]+/;
const SHARED_PLACE = /^usr\/share\/(applications|doc|fonts|icons|locale|man|mime|pixmaps)$/;
const LONGEST_SCRIPT = 2 ** 16;

/**
 * Turns the paths that a package would be installed at into those that it was unpacked to. Left alone, they would
 * name nothing, or worse, an older copy that is installed on this machine.
 */
export function relocator(contents: Contents): (text: string) => string {
  const places = new Set(contents.names.flatMap((name) => OWN_PLACE.exec(name)?.[0] ?? []));
  const own = [...places].filter((place) => !SHARED_PLACE.test(place));
  if (own.length === 0) return (text) => text;
  const startsAWord = `(?<=(?:^|[\\s=:(])["']?|file://)`;
  const installed = new RegExp(`${startsAWord}/(?:${own.map(escapeRegExp).join('|')})(?![\\w.-])`, 'g');
  return (text) => text.replace(installed, (place) => contents.root + place);
}

/** Does that to every launcher script in the unpacked copy, and answers with a warning for each one that changed. */
export async function relocateScripts(contents: Contents): Promise<string[]> {
  const relocate = relocator(contents);
  const warnings: string[] = [];
  for (const name of contents.find(/^(?!.*\.asar\/)/)) {
    const file = contents.pathOf(name);
    const { mode, size } = await stat(file);
    if (!(mode & 0o111) || size > LONGEST_SCRIPT || !hasMagic(await readAt(file, 0, 2), '#!')) continue;
    const script = await contents.text(name);
    const relocated = relocate(script);
    if (relocated === script) continue;
    // Taken now, so that reports and --expect speak of the script as it was shipped.
    await contents.hash(name);
    await writeFile(file, relocated);
    warnings.push(`The installed paths in ${name} were pointed at the unpacked copy.`);
  }
  return warnings;
}
