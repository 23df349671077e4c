import type { EngineProbe } from '../../harness/model/engine.ts';
import type { Rect } from '../../harness/model/geometry.ts';
import type { Drawing } from '../draw/drawing.ts';

/** A rectangle of solid colour, in pixels of the canvas. */
export interface Panel<N> {
  bounds: Rect;
  /** Whether it is drawn over a node that comes before it in the tree. By default it is. */
  isOver?(behind: N): boolean;
}

/** As much of a word as is quick to compare. */
export interface Outline {
  length: number;
  initial: number;
}

/** A probe, with what only the built-in ones need to say. */
export interface Reader<N = unknown> extends EngineProbe<N> {
  /** The game or its maker wrote it, so its names win over those that an engine has. */
  declared?: boolean;
  /** Its nodes are elements: their bounds are CSS pixels, and the browser knows what shows. */
  elements?: boolean;
  /** Whether its `roots` are the game's word on what there is, and whether they ever were. */
  isTelling?(): boolean;
  hasTold?: boolean;
  /** The only nodes that might have this id, name or type, where the engine finds them faster than a walk. */
  narrow?(word: string): N[];
  /** The loop of `skipUnlike`, for an engine whose own frames are so cheap that a call for each field would show. */
  nextAlike?(siblings: readonly N[], from: number, outline: Outline): number;
  /** The part of the canvas that the node fills with solid colour, if it is known to. */
  panel?(node: N): Panel<N> | undefined;
  /** For a control that the game has switched off, the words that follow its label, such as `is disabled`. */
  whyDisabled?(node: N): string | undefined;
}

/** The page or one of its frames. Each has its own copy of the probe, and so its own readers. */
export interface Realm {
  view: Window;
  drawing: Drawing;
  readers: Reader[];
}

const REALM = Symbol.for('game-harness.realm');
type View = Window & { [REALM]?: Realm };

export function shareRealm(realm: Realm): void {
  Object.defineProperty(realm.view, REALM, { value: realm });
}

/** This window's realm, and those of the same-origin frames inside it. */
export function realms(view: View = window): Realm[] {
  // Another origin's window hides its prototype, and throws at most else.
  if (Object.getPrototypeOf(view) === null) return [];
  const found = view[REALM] ? [view[REALM]] : [];
  // Not `view.length`, which a game's own global of that name replaces.
  for (let index = 0; view[index]; index++) found.push(...realms(view[index]));
  return found;
}

export const views = (): Window[] => realms().map((realm) => realm.view);
