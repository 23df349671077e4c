import type { GameEvent } from '../../harness/model/journal.ts';
import type { Located, Need, SceneApi } from '../../harness/model/nodes.ts';
import type { Place } from '../../harness/model/places.ts';
import type { Drawing } from '../draw/drawing.ts';
import type { Graph } from './graph.ts';

/** What the scene needs from the rest of the probe. */
export interface SceneHost {
  drawing: Drawing;
  emit(event: Pick<GameEvent, 'kind' | 'name' | 'node' | 'args'>): void;
  /** Reports an error that an engine caught and would otherwise keep to itself. */
  error(error: unknown): void;
}

/** The running game as nodes, whatever draws them. */
export interface Scene {
  readonly api: SceneApi;
  readonly graph: Graph;
  /** Called after every frame, and whenever else the game may have changed, before anything is read. */
  refresh(): void;
  /** The snapshot that the game's own hook gives, or undefined without one. Throws what the hook throws. */
  state(): unknown;
  /** `$game`, `$node` and `$nodes` of expressions. The first two throw when there is nothing to give. */
  game(): unknown;
  node(name: string): unknown;
  nodes(nameOrType: string): unknown[];
  /** What `watch` samples for a node's name, or undefined when no node has it. Throws when several do. */
  sample(name: string): unknown;
  /** `evaluate` computes `{js}` coordinates. */
  locate(place: Place, need: Need, evaluate: (js: string) => unknown): Located;
  /** The value of an input axis. Throws when the game has none of that name. */
  axis(name: string): number;
  /** From now on, engines that report signals only when asked report this one. */
  listen(signal: string): void;
}
