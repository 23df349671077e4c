import path from 'node:path';
import { HarnessError } from '../support/errors.ts';
import { namesIn } from '../support/files.ts';
import { type Layer, readSettings } from './settings/merge.ts';
import { parseData } from './syntax/data.ts';
import { parseDocument, readDocument } from './syntax/document.ts';
import { Problems } from './syntax/problems.ts';

export const SETTINGS_FILE = /^harness\.(ya?ml|json)$/i;

export interface ProjectSettings extends Layer {
  sources: Record<string, string>;
}

export function settingsFileIn(folder: string): string | undefined {
  const [file, second] = namesIn(folder)
    .filter((name) => SETTINGS_FILE.test(name))
    .map((name) => path.join(folder, name));
  if (second) throw new HarnessError('invalid_routine', `Both ${file} and ${second} hold settings. Keep one of them.`);
  return file;
}

/** The nearest folder, at or above this one, that has a settings file. */
export function nearestRoot(folder: string): string | undefined {
  if (settingsFileIn(folder)) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : nearestRoot(parent);
}

export function readProjectSettings(root: string): ProjectSettings {
  const file = settingsFileIn(root);
  if (!file) return { stated: {}, folder: root, sources: {} };
  const problems = new Problems();
  const document = readDocument(root, file);
  const { name } = document.source;
  const stated = readSettings(name, parseDocument(document, problems), { problems, args: new Map() }, ['$schema']);
  problems.throwIfAny();
  return { stated, folder: root, sources: { [name]: document.sha256 } };
}

/** Settings from flags or from a caller of the library. */
export function readOverrides(overrides: object | undefined, cwd: string): Layer {
  const problems = new Problems('usage');
  const node = parseData({ ...overrides }, problems);
  const stated = node.kind === 'map' ? readSettings('Settings', node, { problems, args: new Map() }) : {};
  problems.throwIfAny();
  return { stated, folder: cwd };
}
