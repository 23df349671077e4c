import type { Point, Rect } from './geometry.ts';
import type { Json, JsonObject } from './json.ts';
import type { Vector } from './nodes.ts';
import type { Place } from './places.ts';

/** A copy of one node, as it is on this frame. */
export interface BotNode {
  id: string;
  name: string;
  type: string;
  visible: boolean;
  /** In the world. */
  position?: Vector;
  /** In CSS pixels of the viewport. */
  bounds?: Rect;
  text?: string;
  /** Pix3's names for `id` and `position`. */
  nodeId: string;
  worldPosition?: Vector;
}

/** A target's name, a node, or a place as a step has it, such as `{x: '50%', y: 300}`. */
export type BotPlace = string | BotNode | BotPoint;
export type BotPoint = Omit<Place, 'x' | 'y'> & Partial<Record<'x' | 'y', number | `${number}%`>>;

/** A bot's eyes and hands. What it asks for on one frame is the next frame's input. */
export interface Bot<State = Json, Args = JsonObject> {
  /** Frames since the bot began: 0 on its first tick. */
  readonly frame: number;
  readonly args: Args;
  /** A copy of the game's snapshot. Reading a key that it lacks is an error. */
  readonly state: State;
  /** True until the frame after a tap or a timed press has ended, so that the game sees two presses as two. */
  readonly busy: boolean;

  /** The snapshot, or null for a game that has none. */
  gameState(): State | null;
  /** The nodes with this id, name or type. */
  nodes(query: string): BotNode[];
  /** The first of them that is visible. */
  node(query: string): BotNode | undefined;
  /** The visible one that is nearest to a point of the world: by default, its origin. */
  nearest(query: string, from?: Vector): { node: BotNode; distance: number; point: Vector } | null;
  /** The visible text, a line each. */
  text(): string[];

  /** Holds a key for that many frames, or else until `release`. */
  press(code: string, frames?: number): void;
  release(code: string): void;
  /** Presses there for 3 frames. False, and nothing happens, when it cannot be pressed or the pointer is down. */
  tap(place: BotPlace, frames?: number): boolean;
  /** As `tap`, but it stays down until `pointerUp`. */
  pointerDown(place: BotPlace): boolean;
  pointerUp(): void;
  moveTo(place: BotPlace): boolean;
  /** Relative mouse motion, under pointer lock. */
  look(dx: number, dy: number): void;
  command(name: string, args?: JsonObject): void;

  /** A line in the run's log. */
  log(text: string): void;
  /** Ends the step with the bot's verdict on the game. The first call counts. */
  done(pass: boolean, why: string): void;
}

/** What a bot's file exports, as its default or member by member. */
export interface BotPolicy<State = Json, Args = JsonObject> {
  /** Before the first tick. */
  start?(bot: Bot<State, Args>): void;
  /** After every frame. */
  tick(bot: Bot<State, Args>): void;
  /** After the tick that called `done`. */
  end?(bot: Bot<State, Args>): void;
}

/** The address that a bot's code has in stacks, by which its errors are told from the game's. */
export const BOT_URL = 'harness-bot:///bot.js';
/** The variable to which its bundle assigns its exports. */
export const BOT_EXPORTS = '__bot';

export type BotInput =
  | { kind: 'keyDown' | 'keyUp'; code: string }
  | { kind: 'press' | 'move' | 'look'; point: Point }
  | { kind: 'release' }
  | { kind: 'command'; name: string; args?: JsonObject };

/** Why the frames stopped for a bot. */
export interface BotTurn {
  inputs: BotInput[];
  done?: { pass: boolean; why: string };
  threw?: { message: string; stack: string };
  /** The document that had the bot is gone. */
  lost?: boolean;
}

export interface BotApi {
  /** `firstFrame` is the frame on which its step began. */
  startBot(bundle: string, args: JsonObject, firstFrame: number): void;
}
