import type { Vector } from '../../harness/model/nodes.ts';
import type { PredicateOf } from '../../harness/model/predicates.ts';
import { census, knownNames, named, noSuchNode, severalNodes, suggestion } from '../engines/graph.ts';
import type { LiveNode } from '../engines/node.ts';
import { requireAnyEngine, requireEngine } from '../engines/presence.ts';
import { viewOfNode } from '../engines/view.ts';
import type { EvaluatorFactory, LazyReading } from './evaluator.ts';
import { compare, readPath, show } from './values.ts';

/** Less than this is jitter, not a move. */
const LEAST_MOVE = 0.5;

/** Reads the one node of that name. The reason for a miss takes a walk, so it is worked out only when asked for. */
function reading(found: LiveNode[], name: string, read: (node: LiveNode) => LazyReading): LazyReading {
  if (found.length === 1) return read(found[0] as LiveNode);
  return { holds: null, detail: () => (found.length === 0 ? noSuchNode(name) : severalNodes(name, found.length)) };
}

export const nodeProperty: EvaluatorFactory<'nodeProperty'> = (predicate, world) => {
  const { name, path } = predicate;
  const read = (node: LiveNode): LazyReading =>
    compare(`${name}.${path}`, readPath(viewOfNode(node), path, name), predicate);
  return { read: () => reading(world.scene.graph.candidates(name), name, read) };
};

function isMove(change: number, { axis, min, max }: PredicateOf<'nodeMoved'>): boolean {
  if (change < (min ?? -Infinity) || change > (max ?? Infinity)) return false;
  const small = (bound: number | undefined): boolean => bound !== undefined && Math.abs(bound) < LEAST_MOVE;
  // A lone 0 on an axis gives a direction, not a size.
  const asksForLess = [min, max].some((bound) => small(bound) && bound !== 0) || (small(max) && (!axis || small(min)));
  return asksForLess || Math.abs(change) >= LEAST_MOVE;
}

export const nodeMoved: EvaluatorFactory<'nodeMoved'> = (predicate, world, memory) => {
  const { name, axis } = predicate;
  const read = ({ position }: LiveNode): LazyReading => {
    const from = memory.from as Vector | undefined;
    if (!position) return { holds: null, detail: () => `${name} has no position` };
    if (!from) return { holds: null, detail: () => `${name} had no position at frame 0 to have moved from` };
    const along = (each: keyof Vector): number => (position[each] ?? 0) - (from[each] ?? 0);
    const exact = axis ? along(axis) : Math.hypot(along('x'), along('y'), along('z'));
    if (!Number.isFinite(exact) || (axis && position[axis] === undefined)) {
      return { holds: null, detail: () => `${name} is at (${Object.values(position).join(', ')})` };
    }
    // Ten steps of 0.1 are a move of 1.
    const change = Number(exact.toFixed(6));
    return { holds: isMove(change, predicate), detail: () => `${name} moved ${change}${axis ? ` on ${axis}` : ''}` };
  };
  return {
    start() {
      const { graph } = world.scene;
      const { position } = graph.one(name, graph.tracked(name));
      memory.from = position && { ...position };
    },
    read: () => reading(world.scene.graph.tracked(name), name, read),
  };
};

export const nodeAppeared: EvaluatorFactory<'nodeAppeared'> = ({ query }, _world, memory) => ({
  start() {
    const { ofName, ofType } = census(query);
    Object.assign(memory, { wasThere: ofName.length > 0, count: ofType.length });
  },
  read() {
    const { ofName, ofType } = census(query);
    const [count, before] = [ofType.length, memory.count];
    if (typeof before !== 'number') return { holds: null, detail: () => 'the nodes could not be read at frame 0' };
    if (ofName.length + count === 0) requireAnyEngine();
    if (ofName.length > 0 && !memory.wasThere) return { holds: true, detail: () => `${query} appeared` };
    const detail = (): string => {
      if (count > 0 || before > 0) return `there are ${count} of type ${query}, and were ${before} at frame 0`;
      if (memory.wasThere) return `${query} was there at frame 0 already`;
      return `no node has the name or type ${show(query)}${suggestion(query, knownNames())}`;
    };
    return { holds: count > before, detail };
  },
});

function poolHint(name: string): string {
  const nodes = named(name);
  return nodes.length > 0 && nodes.every((node) => node.hider)
    ? ', though hidden: to accept that, test its `visible`'
    : '';
}

export const nodeGone: EvaluatorFactory<'nodeGone'> = ({ name }, world, memory) => {
  const isThere = (): boolean => {
    const there = world.scene.graph.has(name);
    if (there) memory.seenIn ??= named(name)[0]?.reader.engine;
    return there;
  };
  return {
    track() {
      if (!memory.seenIn) isThere();
    },
    read() {
      if (isThere()) return { holds: false, detail: () => `${name} is still there${poolHint(name)}` };
      if (!memory.seenIn) return { holds: null, detail: () => `${noSuchNode(name)}, and none was in this run` };
      requireEngine(memory.seenIn as string);
      return { holds: true, detail: () => `${name} is gone` };
    },
  };
};
