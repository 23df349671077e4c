import type { Json } from '../../harness/model/json.ts';
import type { NodeInfo } from '../../harness/model/nodes.ts';
import type { TraceChange } from '../../harness/model/probe.ts';
import type { Series } from '../../harness/model/results.ts';
import type { GameView } from './game-view.ts';
import { toPlain } from './plain.ts';

const MOST_NODES = 300;

type Readings = Map<string, Json>;

/** Says what changed on each frame, so that two runs can be compared frame by frame. */
export class Tracer {
  private last: Readings = new Map();

  constructor(private readonly view: GameView) {}

  changes(watch: Record<string, Series>): TraceChange[] {
    const { view, last } = this;
    const now: Readings = new Map();
    flatten('$state', view.snapshot(), now);
    for (const [name, series] of Object.entries(watch)) flatten(name, series.last, now);
    flattenNodes(view.scene.api.nodes({ limit: MOST_NODES }).nodes, now);

    const changes: TraceChange[] = [];
    for (const [path, value] of now) if (last.get(path) !== value) changes.push([path, value]);
    for (const path of last.keys()) if (!now.has(path)) changes.push([path]);
    this.last = now;
    return changes;
  }
}

/** Engines make ids up, so a node goes by its name and its place among its namesakes. */
function flattenNodes(nodes: NodeInfo[], into: Readings): void {
  const counts = new Map<string, number>();
  for (const { id, engine, type, name, visible, position, bounds, text } of nodes) {
    const label = name || (id.startsWith(`${engine}:`) ? type : id);
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    flatten(`node ${label}${count > 1 ? ` (${count})` : ''}`, toPlain({ text, visible, position, bounds }), into);
  }
}

function flatten(path: string, value: Json, into: Readings): void {
  if (typeof value === 'string') into.set(path, withoutAddresses(value));
  else if (typeof value !== 'object' || value === null) into.set(path, value);
  else {
    for (const [key, inner] of Object.entries(value)) flatten(`${path}.${key}`, inner as Json, into);
    if (Array.isArray(value)) into.set(`${path}.length`, value.length);
  }
}

/** Each start has a port of its own, and each blob a name, through no fault of the game's. */
function withoutAddresses(text: string): string {
  return text.includes('://')
    ? text.replace(/blob:\S+\/[\da-f-]{36}/g, 'blob:…').replaceAll(location.origin, '')
    : text;
}
