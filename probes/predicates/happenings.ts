import type { GameEvent } from '../../harness/model/journal.ts';
import type { Json } from '../../harness/model/json.ts';
import { named } from '../engines/graph.ts';
import type { Evaluator, EvaluatorFactory } from './evaluator.ts';
import { equal, show } from './values.ts';

const MOST_OTHERS = 8;

function describe({ name, node, args }: Pick<GameEvent, 'name' | 'node' | 'args'>): string {
  return `${name}${node === undefined ? '' : ` from ${node}`}${args === undefined ? '' : ` with ${show(args)}`}`;
}

/** True once such an event has happened. Until then it keeps a few of the others, which often show the slip. */
function happened(
  wanted: Pick<GameEvent, 'kind' | 'name' | 'node' | 'args'>,
  fits: (event: GameEvent) => boolean,
  memory: Record<string, Json | undefined>,
): Evaluator {
  const others = (): string[] => (memory.others ?? []) as string[];
  return {
    hear(event) {
      if (event.kind !== wanted.kind || memory.frame !== undefined) return;
      if (event.name === wanted.name && fits(event)) memory.frame = event.frame;
      else if (others().length < MOST_OTHERS) memory.others = [...new Set([...others(), describe(event)])];
    },
    read() {
      const { frame } = memory;
      const detail = (): string => {
        const what = `${wanted.kind} ${describe(wanted)}`;
        if (frame !== undefined) return `the ${what} came on frame ${frame}`;
        return `no ${what} came${others().length > 0 ? `; these did: ${others().join(', ')}` : ''}`;
      };
      return { holds: frame !== undefined, detail };
    },
  };
}

function isSubset(part: Json | undefined, whole: Json | undefined): boolean {
  const isMap = (value: unknown): value is Record<string, Json> =>
    typeof value === 'object' && value !== null && !Array.isArray(value);
  if (!isMap(part) || !isMap(whole)) return equal(part, whole);
  return Object.keys(part).every((key) => isSubset(part[key], whole[key]));
}

export const command: EvaluatorFactory<'command'> = (predicate, _world, memory) =>
  happened(predicate, (event) => isSubset(predicate.args ?? {}, event.args ?? {}), memory);

export const signal: EvaluatorFactory<'signal'> = (predicate, world, memory) => {
  const { name, node } = predicate;
  // The game may give the node's id where the routine gives its name, or the other way round.
  const isFrom = (sender: string, wanted: string): boolean =>
    sender.toLowerCase() === wanted.toLowerCase() ||
    named(wanted).some((each) => each.ownId === sender || each.name === sender);
  const fits = (event: GameEvent): boolean => node === undefined || (!!event.node && isFrom(event.node, node));
  return { ...happened(predicate, fits, memory), track: () => world.scene.listen(name) };
};
