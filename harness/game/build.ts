// Runs a game's build, but only when its sources or its output are not what they were after the last one.
import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { convertPathToPattern, glob } from 'tinyglobby';
import type { GameSource } from '../model/settings.ts';
import { isInside, relativeTo, sha256, writeWhole } from '../support/files.ts';
import { stampOf, versionOf } from '../support/versions.ts';
import { commandFailure, runCommand } from './shell.ts';

export type BuildGame = Extract<GameSource, { kind: 'build' }>;

export interface BuildContext {
  root: string;
  /** Folders of results, which are neither sources nor output. The first also keeps the record of the last build. */
  results: [string, ...string[]];
  signal: AbortSignal;
}

/** File to stamp. */
type Stamps = Record<string, string | undefined>;

interface BuildRecord {
  fingerprint: string;
  output: Stamps;
}

/** Brings the output up to date, and gives the files that it was built from. */
export async function ensureBuilt(game: BuildGame, context: BuildContext): Promise<string[]> {
  const recordFile = path.join(context.results[0], '.builds', `${sha256(game.build + game.root).slice(0, 16)}.json`);
  const last = await readRecord(recordFile);
  const notOutput =
    (output: Stamps = {}) =>
    (file: string) =>
      !(file in output);

  const listed = await sourceFiles(game, context);
  const sources = listed.filter(notOutput(last?.output));
  if (last && unchanged(last.output) && last.fingerprint === (await fingerprintOf(sources))) return sources;

  const sourcesBefore = stampsOf(listed);
  const outputBefore = stampsOf(await filesOf([game.root], game.root, context));
  await build(game, context);
  const written = (await filesOf([game.root], game.root, context)).filter(
    (file) => stampOf(file)?.id !== outputBefore[file] || file in (last?.output ?? {}),
  );
  const output = stampsOf(isInside(game.root, game.cwd) ? written : [...written, ...Object.keys(outputBefore)]);
  const built = listed.filter(notOutput(output));
  const fingerprint = await fingerprintOf(built);
  // The output of sources that were edited meanwhile belongs to no one version of them.
  const trusted = built.length > 0 && built.every((file) => stampOf(file)?.id === sourcesBefore[file]);
  await writeWhole(recordFile, JSON.stringify({ fingerprint: trusted ? fingerprint : '', output }));
  return built;
}

async function build(game: BuildGame, { root, signal }: BuildContext): Promise<void> {
  signal.throwIfAborted();
  const running = runCommand(game.build, game.cwd);
  running.child.stdin?.end();
  const stop = (): void => void running.stop();
  signal.addEventListener('abort', stop);
  const exit = await running.exited;
  signal.removeEventListener('abort', stop);
  signal.throwIfAborted();
  if (exit.code !== 0) throw commandFailure(`The build \`${game.build}\``, exit, running.output(), game.cwd, root);
}

async function sourceFiles(game: BuildGame, context: BuildContext): Promise<string[]> {
  const files = await filesOf(game.sources, game.cwd, context);
  const ownFolder = !game.sources.some((source) => isInside(game.root, source));
  return ownFolder ? files.filter((file) => !isInside(game.root, file)) : files;
}

/** `places` are absolute files, folders or globs. */
async function filesOf(places: string[], cwd: string, { results }: BuildContext): Promise<string[]> {
  const patterns = places.map((place) => {
    const relative = relativeTo(cwd, place);
    if (!existsSync(place)) return relative;
    const literal = relative === '' ? '.' : convertPathToPattern(relative);
    return statSync(place).isDirectory() ? `${literal}/**` : literal;
  });
  const files = await glob(patterns, { cwd, absolute: true, ignore: ['**/node_modules'] });
  const isResult = (file: string): boolean => results.some((each) => isInside(each, file) && !isInside(each, cwd));
  return files
    .map((file) => path.resolve(file))
    .filter((file) => !isResult(file))
    .sort();
}

async function fingerprintOf(files: string[]): Promise<string> {
  const lines: string[] = [];
  for (const file of files) lines.push(`${file} ${(await versionOf(file))?.hash}`);
  return sha256(lines.join('\n'));
}

function stampsOf(files: string[]): Stamps {
  return Object.fromEntries(files.map((file) => [file, stampOf(file)?.id]));
}

function unchanged(stamps: Stamps): boolean {
  return Object.entries(stamps).every(([file, id]) => stampOf(file)?.id === id);
}

async function readRecord(file: string): Promise<BuildRecord | undefined> {
  try {
    return JSON.parse(await readFile(file, 'utf8'));
  } catch {
    return undefined;
  }
}
