import type { Rect } from './geometry.ts';
import type { Json, JsonObject } from './json.ts';
import type { Place } from './places.ts';

export type Operator = 'eq' | 'ne' | 'gt' | 'gte' | 'lt' | 'lte' | 'contains';

export interface Comparison {
  op: Operator;
  value: Json;
}

/** The fields of each kind of predicate. Each has a schema in Node and an evaluator in the page. */
export interface PredicateFields {
  expr: { js: string };
  gameState: { path: string } & Comparison;
  gameStateChanged: { path: string; by?: number };
  nodeProperty: { name: string; path: string } & Comparison;
  nodeMoved: { name: string; axis?: 'x' | 'y' | 'z'; min?: number; max?: number };
  nodeAppeared: { query: string };
  nodeGone: { name: string };
  nonFinite: Record<never, never>;
  text: { value?: string; match?: string; selector?: string };
  /** `color` is `#rrggbb`; `tolerance` is per channel, 0 to 255. */
  pixel: Pick<Place, 'x' | 'y' | 'space'> & { color: string; tolerance: number };
  screenChanged: { clip?: Rect };
  axis: { name: string } & Comparison;
  command: { name: string; args?: JsonObject };
  signal: { name: string; node?: string };
  /** `match` is a substring or a `/regex/`, as for `log`. */
  sound: { match?: string };
  log: { match: string };
  newErrors: { min: number };
  frames: { n: number };
  not: { of: Predicate };
  all: { of: Predicate[] };
  any: { of: Predicate[] };
}

export type PredicateKind = keyof PredicateFields;
export type PredicateOf<K extends PredicateKind> = { kind: K } & PredicateFields[K];
export type Predicate = { [K in PredicateKind]: PredicateOf<K> }[PredicateKind];

/** What a predicate said on one frame. */
export interface Reading {
  /** Null when it was unreadable, which is never true, not under `not` either. */
  holds: boolean | null;
  /** The value that was read, or why there was none: `score is 40`. */
  detail: string;
}
