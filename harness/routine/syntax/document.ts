import { readFileSync, statSync } from 'node:fs';
import { LIMITS } from '../../model/limits.ts';
import { HarnessError, messageOf } from '../../support/errors.ts';
import { relativeTo, sha256 } from '../../support/files.ts';
import { SourceFile } from '../../support/source-file.ts';
import { parseJson } from './json.ts';
import type { Problems } from './problems.ts';
import { refuseOversized } from './size.ts';
import { isNull, type MapNode } from './tree.ts';
import { parseYaml } from './yaml.ts';

/** A routine or settings file, as it was on disk at one moment. */
export interface Document {
  source: SourceFile;
  sha256: string;
}

function refuse(file: string, message: string, code: 'invalid_routine' | 'limit' = 'invalid_routine'): never {
  const diagnostics = [{ span: { file, line: 1, column: 1 }, message }];
  throw new HarnessError(code, `${file}: ${message}`, { diagnostics });
}

export function readDocument(root: string, path: string): Document {
  const file = relativeTo(root, path);
  const attempt = <T>(action: () => T, failure: string): T => {
    try {
      return action();
    } catch (error) {
      return refuse(file, `${failure} (${messageOf(error)}).`);
    }
  };
  const stats = attempt(() => statSync(path), 'It cannot be read');
  if (!stats.isFile()) refuse(file, 'It is not a file.');
  if (stats.size > LIMITS.routineBytes)
    refuse(file, `It is past the limit of ${LIMITS.routineBytes / 2 ** 20} MB.`, 'limit');
  const bytes = attempt(() => readFileSync(path), 'It cannot be read');
  const text = attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes), 'Save it as UTF-8');
  // A regex would take many times the memory for a file of line ends.
  const lines = text.split('\r\n').join('\n').split('\r').join('\n');
  return { source: new SourceFile(file, lines), sha256: sha256(bytes) };
}

/** The file's top-level map. Throws when there is no such thing to read on with. */
export function parseDocument({ source }: Document, problems: Problems): MapNode {
  refuseOversized(source, problems);
  const node = (/\.json$/i.test(source.name) ? parseJson : parseYaml)(source, problems);
  if (node?.kind === 'map') return node;
  if (node && !isNull(node)) {
    const fix = node.kind === 'list' ? 'A list of steps goes under "steps:".' : undefined;
    problems.add(node.at, 'The file must be a map of keys and values.', fix);
  }
  problems.throwIfAny();
  return { kind: 'map', at: { source, start: 0, end: 0 }, entries: new Map() };
}
