import type { Point, Rect } from './geometry.ts';
import type { JsonObject } from './json.ts';
import type { Place, Target } from './places.ts';

export interface Vector extends Point {
  z?: number;
}

/** One node as plain data. */
export interface NodeInfo {
  /** The game's own, or else one such as `phaser:7`, which lasts as long as this page. */
  id: string;
  name: string;
  type: string;
  engine: string;
  /** How many of the listed nodes it is inside. */
  depth: number;
  visible: boolean;
  /** Why it is not visible. */
  unseen?: 'hidden' | 'off screen';
  /** In the world, as is `forward`. */
  position?: Vector;
  forward?: Vector;
  /** In CSS pixels of the viewport. */
  bounds?: Rect;
  text?: string;
  /** An element's first class, to write a selector by. */
  className?: string;
}

export interface NodeQuery {
  /** Only the nodes with these ids, names or types. */
  names?: string[];
  /** The most that are listed: 200 unless given. */
  limit?: number;
}

export interface NodeList {
  /** Parents come before their children. */
  nodes: NodeInfo[];
  /** How many there are, listed or not. */
  total: number;
}

/** Something that can be pressed now: the fields by which a routine would tap it, and where that would land. */
export interface Pressable extends Aim {
  place: Target;
}

/** What became of a command or an interaction. */
export type Attempt = { done: string } | { failed: string };

/** Where a place is, in CSS pixels of the viewport. */
export interface Aim {
  point: Point;
  /** A target's extent; a point has none. */
  bounds?: Rect;
  /** What was found, for the report: `Sprite "Star"`. */
  label: string;
}

/** What a step needs of its target: to see it, to get the pointer onto it, or to have it take a press as well. */
export type Need = 'seen' | 'reached' | 'pressed';

/** An aim, or which of present, single, visible, on screen, uncovered and enabled the target is not. */
export type Located = Aim | { missing: string };

/** What an engine's users take for granted when a routine leaves it out. */
export interface Conventions {
  space: NonNullable<Place['space']>;
  /** Omitted durations in ms, by step type. */
  durations: Partial<Record<string, number>>;
  /** Milliseconds that pass after a run of input steps, and before `expect` is judged. */
  afterInputMs: number;
  beforeExpectMs: number;
}

/** What Node may ask about the nodes of the running game. */
export interface SceneApi {
  conventions(): Conventions;
  /** Those of `names` that no node has, each with near names. */
  absent(names: string[]): { name: string; near: string[] }[];
  /** The live nodes, and the text that is drawn on canvases. */
  nodes(query?: NodeQuery): NodeList;
  /** Where each visible match is, in CSS pixels of the viewport. It neither waits nor scrolls. */
  boundsOf(target: Target): Rect[];
  /** The visible text, a line each. */
  visibleText(): string[];
  /** What can be pressed now: 100 at most, unless `limit` is given. */
  targets(limit?: number): Pressable[];
  /** The name by which a routine would best tap what is at this point of the viewport. */
  targetAt(point: Point): Pressable | null;
  /** The names that a `command` step may use. */
  commands(): string[];
  dispatchCommand(name: string, args?: JsonObject): Attempt | Promise<Attempt>;
  /** `absent` when no single node answers to the target, which may yet change. */
  invokeInteraction(target: Target, interaction: string, args?: JsonObject): Attempt | { absent: string };
  /** Describes the first node whose position is NaN or infinite. */
  firstNonFinite(): string | null;
  /** From now on, each new node is a `spawn` event. It costs a walk of all nodes on every frame. */
  reportSpawns(): void;
  /** Why any of the user's own probes could not be set up. */
  probeFaults(): string[];
}
