// What counts as a source of a game, and whether a source map shows the version that is on disk.
import { isInside, relativeTo, sha256 } from '../support/files.ts';
import { contentsOf, type Version, withoutBytes } from '../support/versions.ts';
import type { Use } from './ledger.ts';
import { isScript, sameText } from './source-maps.ts';

const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|html|s?css|less|json|glsl|wgsl|frag|vert|[ch](pp)?|cs|rs|go|zig|lua|gd|tscn|hx)$/i;
/** The harness's own files, tests, and types. */
const NEVER_BUILT_IN = /(^|[\\/])(routines|design[\\/]tests)[\\/]|\.(test|spec|d)\.[cm]?[jt]sx?$/;
const BUILT = /(^|\/)(dist|builds?|out|output|exports?|release|target)\/|(^|[/.-])bundle\b[^/]*$/i;

export interface Traced {
  use: Use;
  version: Version;
  /** Of what arrived. */
  hash: string;
}

export function isSource(file: string): boolean {
  return SOURCE.test(file) && !NEVER_BUILT_IN.test(file);
}

export function looksBuilt(root: string, file: string): boolean {
  return BUILT.test(relativeTo(root, file));
}

export function isVendored(name: string): boolean {
  return name.split('/').includes('node_modules');
}

export function isProjectFile(root: string, file: string): boolean {
  return isInside(root, file) && !isVendored(relativeTo(root, file));
}

/** Compares the text that a source map carries with the file. Undefined when there is no such file. */
export async function compareSource(file: string, mapped: string | undefined): Promise<Traced | undefined> {
  const contents = await contentsOf(file);
  if (!contents) return undefined;
  const version = withoutBytes(contents);
  if (mapped === undefined || !contents.bytes) return { use: 'untraced', version, hash: version.hash };
  if (sameText(mapped, contents.bytes.toString())) return { use: 'given', version, hash: version.hash };
  // For anything but a script, a map often carries the module that a loader made of the file.
  return { use: isScript(file) ? 'outdated' : 'untraced', version, hash: sha256(mapped) };
}
