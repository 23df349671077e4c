// What a game, or a probe for its engine, tells the harness. The library publishes these types.
import type { Point, Rect, Size } from './geometry.ts';
import type { JsonObject } from './json.ts';
import type { Conventions, Vector } from './nodes.ts';

/** A node as a game's hook describes it. Any other property can be read by `nodeProperty` and `$node`. */
export interface GameNode {
  id?: string | number;
  name?: string;
  type?: string;
  /** False hides its children too. */
  visible?: boolean;
  /** In the world. Without `bounds`, a tap takes it for pixels of the canvas. */
  position?: Vector;
  /** In pixels of the canvas, from its top left. */
  bounds?: Rect;
  text?: string;
  children?: readonly GameNode[];
}

/** `window.__GAME_DEBUG__`, which a game may offer. */
export interface GameDebugHook {
  /** What `gameState` and `$state` read. */
  snapshot?(): unknown;
  nodes?(): readonly GameNode[];
  /** The names that a `command` step may use. */
  actions?(): readonly (string | { name: string })[];
  /** Carries out a command. False refuses it. */
  action?(name: string, args?: JsonObject): unknown;
  axis?(name: string): number | undefined;
}

/** `window.__HARNESS__`, which is there only under the harness. */
export interface HarnessReporter {
  signal(name: string, node?: string | GameNode): void;
  command(name: string, args?: JsonObject): void;
}

declare global {
  interface Window {
    __GAME_DEBUG__?: GameDebugHook;
    __HARNESS__?: HarnessReporter;
  }
}

/** What a probe is given, before the game's first script runs. */
export interface ProbeHost extends HarnessReporter {
  /** Reports an error that the engine caught and would otherwise keep to itself. */
  error(error: unknown): void;
  /** The text that is drawn on a 2D canvas, such as one that serves as a texture. Nothing for any other image. */
  textOn(image: unknown): string | undefined;
}

/** The game as a whole. */
interface GameReader extends Pick<GameDebugHook, 'snapshot' | 'actions' | 'action' | 'axis'> {
  /** `$game`. */
  game?(): unknown;
  /** Where a point of the 2D world is, in pixels of the canvas. */
  fromWorld?(point: Point): Point | undefined;
  /** What the engine's users take for granted, when the game is one of this engine. */
  conventions?(): Conventions | undefined;
  /** Called after every frame, to report what the engine only keeps a log of. */
  refresh?(): void;
}

/** Reads one engine's objects, of type `N`, as nodes. Until the engine is there, it has no roots. */
export interface EngineProbe<N = unknown> extends GameReader {
  engine: string;
  roots(): readonly N[];
  children?(node: N): readonly N[] | undefined;
  /** An id that the game gave it. */
  id?(node: N): string | undefined;
  name(node: N): string | undefined;
  type?(node: N): string | undefined;
  /** Whether the node hides itself and its children. Parents and the screen's edge are the harness's business. */
  hides?(node: N): boolean;
  /** Whether the node alone is left undrawn, while its children may show. */
  undrawn?(node: N): boolean;
  /** In the world. */
  position?(node: N): Vector | undefined;
  /** The direction that it faces, in the world. */
  forward?(node: N): Vector | undefined;
  /** In pixels of the canvas, through the live camera. Null when no camera can show it; nothing without an extent. */
  bounds?(node: N): Rect | null | undefined;
  /** Where a tap aims first, in pixels of the canvas, if not at the middle of its bounds. */
  anchor?(node: N): Point | undefined;
  /** The canvas element that shows the node, or the game. By default it is the largest. */
  canvas?(node?: N): Size | undefined;
  text?(node: N): string | undefined;
  /** Whether it listens for presses. */
  pressable?(node: N): boolean;
  /**
   * Gives a test of points of the canvas, good for this frame. It says what takes a press that is meant for `node`:
   * the node itself, one in front of it, or nothing where the press would miss it.
   */
  hitTest?(node: N): (point: Point) => N | undefined;
  /** What `invoke` may ask of it. */
  interactions?(node: N): readonly string[];
  /** False refuses. */
  invoke?(node: N, interaction: string, args?: JsonObject): boolean;
  /** Starts reporting one signal of one node. It is asked once for each pair. */
  listen?(node: N, signal: string): void;
}

/** The default export of a file that the setting `probes` names. */
export type ProbeFactory<N = unknown> = (host: ProbeHost) => EngineProbe<N>;
