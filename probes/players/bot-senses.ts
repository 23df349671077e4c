// What a bot may read. It gets copies, so it can change the game only by playing.
import type { Bot, BotNode, BotPlace } from '../../harness/model/bot.ts';
import type { Place } from '../../harness/model/places.ts';
import { namedOrOfType } from '../engines/graph.ts';
import type { LiveNode } from '../engines/node.ts';
import { middle } from '../engines/page/rects.ts';
import type { GameView } from '../run/game-view.ts';

type Senses = Pick<Bot, 'gameState' | 'nodes' | 'node' | 'nearest' | 'text'>;

function copyOf({ id, name, type, visible, position, bounds, text }: LiveNode): BotNode {
  return { id, name, type, visible, position, bounds, text, nodeId: id, worldPosition: position };
}

export function placeOf(place: BotPlace): Place {
  if (typeof place === 'string') return { target: place };
  if (typeof place !== 'object' || place === null) throw new TypeError(`${place} is not a target, a node or a point`);
  if (!('nodeId' in place)) return place;
  // A hook's node that has no id of its own may be a new object on every look.
  const { id, bounds } = place;
  return bounds && id.startsWith('hook:') ? { ...middle(bounds), space: 'page' } : { target: id };
}

export function sensesOf(view: GameView): Senses {
  const visible = (query: string): LiveNode[] => namedOrOfType(query).filter((node) => node.visible);
  return {
    gameState: () => view.snapshot(),
    nodes: (query) => namedOrOfType(query).map(copyOf),
    node: (query) => visible(query).slice(0, 1).map(copyOf)[0],
    nearest(query, from = { x: 0, y: 0 }) {
      const placed = visible(query).flatMap((node) => {
        const point = node.position;
        if (!point) return [];
        const distance = Math.hypot(point.x - from.x, point.y - from.y, (point.z ?? 0) - (from.z ?? 0));
        return [{ node, distance, point }];
      });
      const [nearest] = placed.sort((a, b) => a.distance - b.distance);
      return nearest ? { ...nearest, node: copyOf(nearest.node) } : null;
    },
    text: () => view.scene.api.visibleText(),
  };
}
