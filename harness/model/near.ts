import { distance } from 'fastest-levenshtein';

/** The candidates that `name` is most likely a slip for, best first. */
export function nearNames(name: string, candidates: Iterable<string>, most = 3): string[] {
  const wanted = name.toLowerCase();
  const reach = Math.max(2, Math.floor(wanted.length / 3));
  const score = (candidate: string): number => {
    const other = candidate.toLowerCase();
    const related = Math.min(other.length, wanted.length) >= 3 && (other.includes(wanted) || wanted.includes(other));
    return Math.min(distance(wanted, other), related ? reach : Number.POSITIVE_INFINITY);
  };
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .filter((each) => each.score <= reach)
    .sort((a, b) => a.score - b.score)
    .slice(0, most)
    .map((each) => each.candidate);
}
