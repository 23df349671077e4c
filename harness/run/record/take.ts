// One play of the game, by a person or by a routine, and how the game stood at its start and its end.
import type { Json } from '../../model/json.ts';
import type { TraceChange } from '../../model/probe.ts';
import type { Parting } from '../../model/results.ts';
import { firstDifference, Trace } from '../audit/trace.ts';

/** Layout may differ a little between a window and a headless browser, so only a game without a state is held to it. */
const WITH_STATE = /^\$state|\.text$/;
const WITHOUT_STATE = /\.(text|visible|position\.[xyz])$/;

export class Take {
  start = new Map<string, Json>();
  readonly end = new Map<string, Json>();
  /** The newest frame on which something changed. */
  frame = 0;
  /** False for a game that says nothing of what happens in it, so that any two takes would be the same. */
  showsChange = false;
  private readonly trace = new Trace();
  private telling: RegExp | undefined;

  readonly onTrace = (frame: number, changes: TraceChange[]): void => {
    const isFirst = this.telling === undefined;
    this.telling ??= changes.some(([path, value]) => path === '$state' && value === null) ? WITHOUT_STATE : WITH_STATE;
    for (const [path, value] of changes) {
      if (value === undefined) this.end.delete(path);
      else this.end.set(path, value);
    }
    if (isFirst) this.start = new Map(this.end);
    const told = changes.filter(([path]) => this.telling?.test(path));
    if (told.length > 0) this.trace.add(frame, told);
    this.showsChange ||= !isFirst && told.length > 0;
    this.frame = frame;
  };

  /** Nothing if the two end in the same state, however they got there. Otherwise where they first differed. */
  differenceFrom(other: Take, lastFrame: number): Parting | undefined {
    const [mine, theirs] = [this.tellingOf(this.end), this.tellingOf(other.end)];
    if (mine.size === theirs.size && [...mine].every(([path, value]) => theirs.get(path) === value)) return undefined;
    return this.trace.partingFrom(other.trace, lastFrame) ?? { frame: lastFrame, ...firstDifference(mine, theirs) };
  }

  private tellingOf(values: Map<string, Json>): Map<string, Json> {
    return new Map([...values].filter(([path]) => this.telling?.test(path)));
  }
}
