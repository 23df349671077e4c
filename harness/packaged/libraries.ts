// The shared libraries of a Linux package: those that this machine lacks, and those that only this machine has.
import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { promisify } from 'node:util';
import { hasMagic, readAt } from './bytes.ts';
import type { Contents } from './contents.ts';
import type { Package } from './package.ts';

/** What a tool prints, whether or not it found all that it was asked for. A machine without it prints nothing. */
function ask(command: string, ...args: string[]): Promise<string> {
  return promisify(execFile)(command, args, { maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => stdout,
    (error) => error.stdout ?? '',
  );
}

async function linkedBy(file: string): Promise<{ library: string; path?: string }[]> {
  if (!hasMagic(await readAt(file, 0, 4), '\x7fELF')) return [];
  const rows = (await ask('ldd', file)).matchAll(/^\s*(\S+) => (?:(\/.*) \(|not found)/gm);
  return [...rows].map(([, library = '', path]) => ({ library, path }));
}

/** The loader stops at the first library that it misses. This names them all. */
export async function missingLibraries(file: string, contents: Contents): Promise<string[]> {
  const linked = await linkedBy(file).catch(() => []);
  return linked.filter(({ library, path }) => !path && !isShipped(library, contents)).map(({ library }) => library);
}

/** A launcher may point the loader at the package's own copy. */
function isShipped(library: string, contents: Contents): boolean {
  return contents.endingWith(library).length > 0;
}

/**
 * The libraries that a .deb's programs take from this machine although nothing in its `Depends` brings them.
 * That is only `certain` if every dependency is installed here, since otherwise theirs are unknown.
 */
export async function dependencyProblems({
  contents,
  depends,
}: Package): Promise<{ message: string; certain: boolean }[]> {
  if (depends === undefined) return [];
  const { needs, essential } = await installedPackages();
  const brought = new Set<string>();
  const bring = (name: string): void => {
    if (brought.has(name)) return;
    brought.add(name);
    needs.get(name)?.forEach(bring);
  };
  [...essential, ...namesIn(depends)].forEach(bring);
  const choices = depends.split(',').filter((choice) => choice.trim());
  const certain = choices.every((choice) => namesIn(choice).some((name) => needs.has(name)));

  const undeclared = new Map<string, string>();
  for (const program of contents.find(/^(?!.*\.asar\/)(.*\/)?(?!chrome[-_])[^./]+(\.(bin|x86_64))?$/)) {
    const borrowed = new Map<string, string>();
    for (const { library, path } of await linkedBy(contents.pathOf(program))) {
      if (path && !isShipped(library, contents)) borrowed.set(library, await realpath(path));
    }
    for (const [library, provider] of await providersOf(borrowed)) {
      if (brought.has(provider)) continue;
      // Declaring it will bring its own dependencies too.
      bring(provider);
      undeclared.set(
        provider,
        `A library is not declared: ${program} needs ${library}. Add ${provider} to the package's Depends.`,
      );
    }
  }
  return [...undeclared.values()].map((message) => ({ message, certain }));
}

async function providersOf(libraries: Map<string, string>): Promise<[library: string, provider: string][]> {
  if (libraries.size === 0) return [];
  // dpkg may know a file under /lib that is now under /usr/lib.
  const tails = new Map([...libraries].map(([library, file]) => [library, file.replace(/^\/usr/, '')]));
  const owners = (await ask('dpkg-query', '--search', ...[...tails.values()].map((tail) => `*${tail}`))).split('\n');
  return [...tails].flatMap(([library, tail]) => {
    const provider = owners.find((line) => line.endsWith(tail))?.split(/[:,]/)[0];
    return provider ? [[library, provider]] : [];
  });
}

/** What each of this machine's packages depends on, and those that every system has. */
async function installedPackages(): Promise<{ needs: Map<string, string[]>; essential: string[] }> {
  const fields = ['db:Status-Status', 'Package', 'Essential', 'Provides', 'Pre-Depends', 'Depends'];
  const table = await ask('dpkg-query', '--show', `--showformat=${fields.map((field) => `\${${field}}`).join('\t')}\n`);
  const needs = new Map<string, string[]>();
  const essential: string[] = [];
  const add = (name: string, more: string[]): unknown => needs.set(name, [...(needs.get(name) ?? []), ...more]);
  for (const row of table.split('\n')) {
    const [status, name = '', isEssential, provides = '', ...dependencies] = row.split('\t');
    if (status !== 'installed') continue;
    add(name, namesIn(dependencies.join(',')));
    for (const alias of namesIn(provides)) add(alias, [name]);
    if (isEssential === 'yes') essential.push(name);
  }
  return { needs, essential };
}

/** `a (>= 1), b:any | c` names a, b and c. */
function namesIn(relations: string): string[] {
  return relations.split(/[,|]/).flatMap((relation) => /[\w.+-]+/.exec(relation)?.[0] ?? []);
}
