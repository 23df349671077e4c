// Whether shards add up to a whole suite.
import type { SuiteReport } from '../../model/results.ts';
import { cached } from '../../support/once.ts';

export interface ShardProblem {
  name: string;
  message: string;
}

/** Shards that were dealt from the same routines on the same platform, oldest first. */
function shardSets(parts: SuiteReport[]): SuiteReport[][] {
  const sets = new Map<string, SuiteReport[]>();
  for (const part of parts.toSorted((a, b) => Date.parse(a.suite.startedAt) - Date.parse(b.suite.startedAt))) {
    const { shard, platform } = part.suite;
    if (!shard) continue;
    const key = `${platform} ${shard.total} ${shard.selection}`;
    const set = cached(sets, key, () => []);
    set.push(part);
    // The set that was added to last comes last.
    sets.delete(key);
    sets.set(key, set);
  }
  return [...sets.values()];
}

/** From a project's own history: the latest run of each shard, of the set that was run last. */
export function newestShards(history: SuiteReport[]): SuiteReport[] {
  const set = shardSets(history).at(-1) ?? [];
  return [...new Map(set.map((part) => [part.suite.shard?.index, part])).values()];
}

export function shardProblems(parts: SuiteReport[]): ShardProblem[] {
  const sets = shardSets(parts);
  return sets.flatMap((set) => [...gaps(set, sets.length > 1), ...differentBytes(set)]);
}

function gaps(set: SuiteReport[], isOneOfSeveral: boolean): ShardProblem[] {
  const { shard, platform } = set[0]?.suite ?? {};
  const aside = isOneOfSeveral ? ` (on ${platform}; other shards here were dealt from other routines or systems)` : '';
  return Array.from({ length: shard?.total ?? 0 }, (_, n) => n + 1).flatMap((index) => {
    const name = `shard ${index}/${shard?.total}`;
    const folders = set.filter(({ suite }) => suite.shard?.index === index).map(({ suite }) => suite.folder);
    if (folders.length === 1) return [];
    const twice = `The ${name} is there more than once: ${folders.join(', ')}. Name only the one to use.`;
    return [
      {
        name,
        message: folders.length > 0 ? twice : `The ${name} is missing${aside}, so its routines have no verdict.`,
      },
    ];
  });
}

/** A shard that is left over from another commit must not stand in for one of this. */
function differentBytes(set: SuiteReport[]): ShardProblem[] {
  const first = new Map<string, { hash: string; index?: number }>();
  for (const { suite, runs } of set) {
    const index = suite.shard?.index;
    for (const { revision, project = '' } of runs) {
      for (const [file, hash] of Object.entries(revision)) {
        const seen = cached(first, `${project}/${file}`, () => ({ hash, index }));
        if (seen.hash === hash || seen.index === index) continue;
        return [{ name: 'shards', message: `Shards ${seen.index} and ${index} tested different versions of ${file}.` }];
      }
    }
  }
  return [];
}
