import type { BarrierReport, ErrorDetails } from '../model/results.ts';
import { HarnessError } from '../support/errors.ts';
import type { Contents } from './contents.ts';
import type { Package } from './package.ts';
import { about } from './unpack.ts';

type Differing = NonNullable<ErrorDetails['differing']>;

/**
 * The packaged files that a project's path may mean. A packager puts folders in front and takes others off, so
 * `src/game.js` finds `opt/game/resources/app.asar/game.js`, unless something shares more of its name.
 */
export function namesFor(contents: Contents, file: string): string[] {
  const parts = file.split(/[/\\]/);
  for (const start of parts.keys()) {
    const names = contents.endingWith(parts.slice(start).join('/'));
    if (names.length > 0) return names;
  }
  return [];
}

/**
 * Refuses a package that does not hold the expected bytes. Where a name fits several files, those that the game has
 * loaded decide.
 */
export async function checkExpected(
  { contents, info }: Package,
  expect: Record<string, string> | undefined,
  loaded: Record<string, string> = {},
): Promise<Pick<BarrierReport, 'matchesAgent' | 'notLoaded'>> {
  const differing: Differing = [];
  const notLoaded: string[] = [];
  const lines: string[] = [];
  for (const [path, agentHash] of Object.entries(expect ?? {})) {
    const names = namesFor(contents, path);
    const used = names.filter((name) => name in loaded);
    if (used.length === 0) notLoaded.push(path);
    const candidates = used.length > 0 ? used : names;
    const hashes = await Promise.all(candidates.map((name) => loaded[name] ?? contents.hash(name)));
    if (hashes.includes(agentHash.toLowerCase())) continue;
    const [diskHash = null] = hashes;
    differing.push({ path, agentHash, diskHash });
    const found = diskHash ? `its ${candidates[0]} is ${diskHash.slice(0, 12)}` : 'it has no such file';
    lines.push(`${path} should be ${agentHash.slice(0, 12)}, and ${found}`);
  }
  if (differing.length > 0) {
    const message = `is stale: ${lines.join('; ')}. Package the game again.`;
    throw about(info.artifact, new HarnessError('stale_build', message, { differing }));
  }
  return { matchesAgent: Object.keys(expect ?? {}).length > 0 ? true : null, notLoaded };
}
