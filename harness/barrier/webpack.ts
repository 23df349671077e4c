// What is particular to webpack's dev server.
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { relativeTo } from '../support/files.ts';
import type { ToolError } from '../support/tool-errors.ts';
import { isVendored } from './sources.ts';

const MODULE_START = /^\/\*\*\*\/ "(\.[^"?\n]+)[^"\n]*"/m;
const IN_EVAL = /^eval\((".*")\);$/m;
const NOT_COMPILED = /^\{?throw new \w*Error\(("Module (?:parse|build) failed.*")\);$/m;
/** A static import. One within other code may be optional. */
const NOT_FOUND = /^Object\(function webpackMissingModule\(\) \{ \w+ e = new Error\(("[^"\n]*")\)/m;
const SIGN_OF_EITHER = /Module (parse|build) failed|webpackMissingModule/;

/** Webpack serves a bundle even when the build has failed, with a `throw` in the place of what it could not make. */
export function bundleErrors(bundle: string, cwd: string, root: string): ToolError[] {
  if (!SIGN_OF_EITHER.test(bundle)) return [];
  const [, ...parts] = bundle.split(MODULE_START);
  const errors: ToolError[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [name = '', module = ''] = parts.slice(at, at + 2);
    const complaint = isVendored(name) ? undefined : complaintIn(module);
    if (complaint) errors.push({ file: relativeTo(root, path.resolve(cwd, name)), ...placed(complaint) });
  }
  return errors;
}

function complaintIn(module: string): string | undefined {
  if (!SIGN_OF_EITHER.test(module)) return undefined;
  const [, evaluated] = IN_EVAL.exec(module) ?? [];
  const code: string = evaluated ? JSON.parse(evaluated) : module;
  const [, literal] = NOT_COMPILED.exec(code) ?? NOT_FOUND.exec(code) ?? [];
  return literal && stripVTControlCharacters(JSON.parse(literal));
}

/** A loader's own words come after a heading. */
function placed(complaint: string): Omit<ToolError, 'file'> {
  const message = complaint.split('\n').find((line) => line !== '' && !line.endsWith(':')) ?? complaint;
  const [, line] = /(\d+):\d+/.exec(message) ?? [];
  return { ...(line && { line: Number(line) }), message };
}
