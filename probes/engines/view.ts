import { missingKey } from '../predicates/values.ts';
import type { LiveNode } from './node.ts';

const COMMON = ['id', 'name', 'type', 'visible', 'position', 'bounds', 'text'] as const;
const OURS = new Set<PropertyKey>([...COMMON, 'forward', 'raw']);
// The language and serialisers ask any object for these.
const ASKED_OF_ANYTHING = new Set<PropertyKey>(['then', 'toJSON']);

/** A node as routines read it: the properties that every node has, over those of the engine's own object. */
export function viewOfNode(node: LiveNode): object {
  const raw = Object(node.raw);
  const get = (_: object, key: string | symbol): unknown => {
    if (key === 'children') return node.children.map(viewOfNode);
    // In the units of points, so that a step can aim by them.
    if (key === 'bounds') return node.extent ?? undefined;
    if (OURS.has(key)) return node[key as (typeof COMMON)[number]] ?? raw[key];
    if (typeof key === 'symbol' || ASKED_OF_ANYTHING.has(key)) return undefined;
    if (!(key in raw)) throw missingKey(node.label, key, raw);
    return typeof raw[key] === 'function' && key !== 'constructor' ? raw[key].bind(raw) : raw[key];
  };
  return new Proxy(
    {},
    {
      get,
      set: (_, key, value) => Reflect.set(raw, key, value),
      has: (_, key) => OURS.has(key) || key in raw,
      ownKeys: () => [...COMMON],
      getOwnPropertyDescriptor: (_, key) => (OURS.has(key) ? { enumerable: true, configurable: true } : undefined),
    },
  );
}
