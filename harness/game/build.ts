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
  const earlier = Object.keys(last?.output ?? {});
  const known = without(await sourceFiles(game, context), earlier);
  if (last && isUnchanged(last.output) && last.fingerprint === (await fingerprintOf(known))) return known;

  // A source that was written during the build was either edited or generated. Only the latter is written again.
  const first = await buildAndWatch(game, context, earlier);
  const final = first.sources.length > 0 ? await buildAndWatch(game, context, earlier) : first;
  const generated = final.sources.filter((file) => first.sources.includes(file));

  const sources = without(final.listed, [...generated, ...earlier]);
  const trusted = sources.length > 0 && generated.length === final.sources.length;
  const record: BuildRecord = {
    fingerprint: trusted ? await fingerprintOf(sources) : '',
    output: stampsOf(without([...earlier, ...generated, ...first.served, ...final.served], sources).filter(stampOf)),
  };
  await writeWhole(recordFile, JSON.stringify(record));
  return sources;
}

/** Builds, and tells which of the sources and of the served files were written meanwhile. */
async function buildAndWatch(
  game: BuildGame,
  context: BuildContext,
  notSources: string[],
): Promise<{ listed: string[]; sources: string[]; served: string[] }> {
  const list = (): Promise<[string[], string[]]> =>
    Promise.all([sourceFiles(game, context), filesOf([game.root], game.root, context)]);
  const before = stampsOf((await list()).flat());
  await build(game, context);
  const [listed, served] = await list();
  const isWritten = (file: string): boolean => stampOf(file)?.id !== before[file];
  return { listed, sources: without(listed, notSources).filter(isWritten), served: served.filter(isWritten) };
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

/** With no `sources`, they are the whole project but its routines. */
async function sourceFiles(game: BuildGame, context: BuildContext): Promise<string[]> {
  const places = game.sources.length > 0 ? game.sources : [game.cwd];
  const routines =
    game.sources.length > 0 ? [] : ['routines', 'design/tests'].map((name) => path.join(context.root, name));
  const onlyOutput = places.some((place) => isInside(game.root, place)) ? [] : [game.root];
  const files = await filesOf(places, game.cwd, context);
  return files.filter((file) => ![...routines, ...onlyOutput].some((folder) => isInside(folder, file)));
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

function without(files: string[], others: string[]): string[] {
  const excluded = new Set(others);
  return files.filter((file) => !excluded.has(file));
}

function isUnchanged(stamps: Stamps): boolean {
  return Object.entries(stamps).every(([file, id]) => stampOf(file)?.id === id);
}

async function readRecord(file: string): Promise<BuildRecord | undefined> {
  try {
    return JSON.parse(await readFile(file, 'utf8'));
  } catch {
    return undefined;
  }
}
