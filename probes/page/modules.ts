// A browser runs a module once for each address. So a user's `import('./world.js')` gets a second copy, in which nothing
// ever happens, when the game has it as `world.js?v=3`, or as Vite's `world.ts?t=…` after an edit.

/** Vite's queries that give something made from a file, and not its module. */
const NOT_THE_MODULE = /[?&](raw|url|inline|worker|sharedworker|html-proxy)\b/;
const MOST_ADDRESSES = 8;

/** The addresses of the scripts that this document has asked for, by `moduleOf`. */
const requested = new Map<string, string[]>();
/** Those that users' code was the first to ask for. */
const forestalled = new Set<string>();
let isVite = false;

/** The same for all the addresses of one module. Vite finds a file with any extension, or none. */
function moduleOf(address: string): string {
  const file = address.replace(/[?#].*/s, '');
  return isVite ? file.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '') : file;
}

/** Gives the problem, if this is a module of which users' code has already made a copy of its own. */
export function noteScript(address: string): string | undefined {
  isVite ||= address.endsWith('/@vite/client');
  if (NOT_THE_MODULE.test(address)) return undefined;
  const module = moduleOf(address);
  const known = requested.get(module) ?? [];
  if (known.length < MOST_ADDRESSES) requested.set(module, [...known, address]);
  const copy = known.find((each) => each !== address && forestalled.has(each));
  if (!copy) return undefined;
  const [ours, games] = [copy, address].map((each) => each.replace(origin, ''));
  return `${ours} was imported before the game loaded it as ${games}, so it is not the game's copy. Import it once the game has`;
}

/** Where the game has the module that a user's `import()` names. A package's name, or a query, is left as it is. */
export function addressInGame(specifier: string): string {
  if (!/^\.{0,2}\/[^?]*$/.test(specifier)) return specifier;
  const address = new URL(specifier, document.baseURI).href;
  const known = requested.get(moduleOf(address));
  if (!known) forestalled.add(address);
  return !known || known.includes(address) ? address : (known[0] as string);
}
