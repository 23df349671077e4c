import type { Json } from '../../model/json.ts';
import type { TraceChange } from '../../model/probe.ts';
import type { Parting } from '../../model/results.ts';
import { sha256 } from '../../support/files.ts';

/** Past this much JSON only digests are kept: they still give the frame, but no value. */
const MOST_CHARACTERS = 32 * 2 ** 20;
const ABSENT = '(absent)';

interface Entry {
  frame: number;
  digest: string;
  json?: string;
}

/** What changed on each frame of a run. */
export class Trace {
  private readonly entries: Entry[] = [];
  private characters = 0;

  add(frame: number, changes: TraceChange[]): void {
    const json = JSON.stringify(changes);
    this.characters += json.length;
    this.entries.push({ frame, digest: sha256(json), json: this.characters > MOST_CHARACTERS ? undefined : json });
  }

  /** The first value that the other run has differently, up to a frame that both reached. */
  partingFrom(other: Trace, lastFrame: number): Parting | undefined {
    const never = Number.POSITIVE_INFINITY;
    for (let index = 0; ; index++) {
      const [mine, theirs] = [this.entries[index], other.entries[index]];
      const frame = Math.min(mine?.frame ?? never, theirs?.frame ?? never);
      if (frame > lastFrame) return undefined;
      if (mine?.frame !== theirs?.frame || mine?.digest !== theirs?.digest) {
        return { frame, ...firstDifference(this.valuesAt(frame), other.valuesAt(frame)) };
      }
    }
  }

  private valuesAt(frame: number): Map<string, Json> | undefined {
    const values = new Map<string, Json>();
    for (const entry of this.entries) {
      if (entry.frame > frame) break;
      if (entry.json === undefined) return undefined;
      for (const [path, value] of JSON.parse(entry.json) as TraceChange[]) {
        if (value === undefined) values.delete(path);
        else values.set(path, value);
      }
    }
    return values;
  }
}

export function firstDifference(first?: Map<string, Json>, second?: Map<string, Json>): Omit<Parting, 'frame'> {
  if (!first || !second) return { what: 'the state', values: ['(too much to keep)', '(something else)'] };
  const differing = [...first.keys(), ...second.keys()].filter((path) => first.get(path) !== second.get(path));
  // The state is the cause, and the nodes only show it.
  const path = differing.find((each) => each.startsWith('$state')) ?? differing[0];
  if (path === undefined) return { what: "the order of the state's keys", values: ['one', 'another'] };
  const valueIn = (values: Map<string, Json>): Json => (values.has(path) ? (values.get(path) as Json) : ABSENT);
  return { what: path, values: [valueIn(first), valueIn(second)] };
}
