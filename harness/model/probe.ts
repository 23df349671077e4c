import type { BotApi, BotTurn } from './bot.ts';
import type { Point, Rect, Size } from './geometry.ts';
import type { GameError, GameEvent, LogLevel, Stamped } from './journal.ts';
import type { Json, JsonObject } from './json.ts';
import type { MonkeyApi } from './monkey.ts';
import type { Aim, Attempt, Need, SceneApi } from './nodes.ts';
import type { Place } from './places.ts';
import type { Predicate, Reading } from './predicates.ts';
import type { TimedAct } from './recording.ts';
import type { DrawStats, Series } from './results.ts';
import type { Args } from './routine.ts';
import type { Settings } from './settings.ts';

/** The global through which Node calls the probe, and the binding through which the probe calls Node. */
export const PROBE_GLOBAL = '__harnessProbe';
export const PROBE_BINDING = '__harnessPost';

/**
 * A policy that every load violates and that blocks nothing. Its reports are how a page learns at once that a load has
 * begun, even one that no patch can see, such as `import()` or a CSS background.
 */
export const LOAD_TRIPWIRE = "default-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval'";

/** Ends the address of a load with which the probe tries a file that the game has just asked for. */
export const TRIAL_FRAGMENT = '#harness-trial';

/** The Server-Timing metric that tells a new document the game time before its first script. */
export const START_TIME_METRIC = 'harness-time';

/** The `key` of a key-up that no game sees. Input arrives in order, so when it has, all before it has too. */
export const FENCE_KEY = 'Hyper';

export interface ProbeConfig extends Pick<Settings, 'seed' | 'fps' | 'epoch' | 'clock' | 'draw' | 'offline'> {
  nonce: string;
  /** Wall time for which game time holds: for what must end, a request that may be a long poll, a worker's task. */
  patienceMs: { finite: number; request: number; worker: number };
  /** Someone is looking: frames are shown at their real pace, and the console keeps working. */
  watched: boolean;
  /** A person plays: their input is let in between frames only, and sent on as `act` notes. */
  recorded?: boolean;
}

/** A predicate with the arguments of the routine that states it. */
export interface BoundPredicate {
  predicate: Predicate;
  args: Args;
}

export interface BootRequest {
  ready?: BoundPredicate;
  refs: Record<string, { script: string }>;
  state?: { js: string };
  /** The routine reads the snapshot, so a hook is worth waiting for. */
  needsState: boolean;
  uses: string[];
  maxFrames: number;
  /** What the previous document knew, after a navigation. */
  handover?: Handover;
  /** What the documents since then logged and signalled, with no run there to hear it. */
  missed?: Mail['notes'];
  excuseErrors: boolean;
}

export interface BootReply {
  stop: 'ready' | 'not-ready' | 'error' | 'misused' | 'leaving';
  frames: number;
  /** What it still waited for. */
  detail?: string;
}

/** What is watched from a run's frame 0. */
export interface Plan {
  predicates: BoundPredicate[];
  watch: { js: string }[];
  args: Args;
  excuseErrors: boolean;
  /** Sends what changed on each frame, as `trace` notes. */
  traced?: boolean;
}

/** A value of the game's that is new on this frame. With no value, it is gone. */
export type TraceChange = [path: string, value?: Json];

export interface Guards {
  until: BoundPredicate[];
  fail: BoundPredicate[];
}

export interface GuardStatus {
  until: { metAt?: number; alwaysHeld: boolean; reading: Reading }[];
  /** `unreadable` says why it is so now. */
  fail: { everRead: boolean; unreadable?: string }[];
}

/** What frames pass for. `frames` has no aim but the last frame itself. */
export type Goal =
  | { kind: 'frames' }
  | { kind: 'until' }
  | ({ kind: 'holds' } & BoundPredicate)
  | { kind: 'aim'; place: Place; need: Need; args: Args }
  | { kind: 'script' }
  /** With `orUntil`, a met `until` reaches it too. */
  | { kind: 'bot'; orUntil: boolean };

/** Why frames stopped passing. */
export type Stop =
  | { why: 'reached'; aim?: Aim; value?: Json; turn?: BotTurn }
  | { why: 'last-frame'; detail: string }
  | { why: 'fail'; scope: number; index: number; detail: string }
  | { why: 'script-threw' | 'misused'; detail: string }
  | { why: 'error' | 'leaving' | 'interrupted' };

export type Progress = Stop & { frame: number };

export interface Summary {
  snapshot: Json;
  watch: Record<string, Series>;
  draws: DrawStats;
  shaderFaults: string[];
  /** Why the browser could not show the game. */
  fault?: string;
}

/** The whole state of a run in the page, which is plain data so that it can outlive a document. */
export type Handover = { time: number; frame: number; run: Json };

export interface Pad {
  index: number;
  buttons: number[];
  axes: number[];
}

/** Something that every realm of the game (page, iframes, workers) has to do or to know. */
export type Order =
  | { kind: 'visibility'; hidden: boolean }
  | { kind: 'reseed'; seed: number }
  | { kind: 'gamepad'; pad: Pad }
  | { kind: 'look'; delta: Point }
  | { kind: 'render' }
  | { kind: 'show' };

/** Everything that Node may ask of the probe. Arguments and answers cross as JSON. */
export interface ProbeApi extends SceneApi, MonkeyApi, BotApi {
  nonce(): string;
  boot(request: BootRequest): Promise<BootReply>;
  /** Makes this frame the one that predicates compare with, and gives its snapshot. */
  begin(plan: Plan): Promise<Json>;
  /** Starts to judge a routine's `until` and `fail`, on this frame first. Scopes nest, for called routines. */
  arm(guards: Guards): Promise<Progress>;
  guards(): GuardStatus;
  disarm(): void;
  advance(goal: Goal, lastFrame: number): Promise<Progress>;
  /** Lets what the last input began come to rest, and judges `fail` again, with no time passing. */
  rest(): Promise<Progress>;
  /** Resolves once a script that has just arrived has run, or has asked for what it imports, and Node has the time. */
  afterLoad(): Promise<void>;
  /** Makes a running `advance` stop after its frame. */
  interrupt(): void;
  read(predicate: BoundPredicate): Promise<Reading & { misused?: boolean }>;
  /** Starts the user's code. The goal `script` waits for its end. */
  startScript(code: { script: string }, args: Args, keepAs?: string): void;
  /** Null if the game answers with a promise. The goal `script` then waits for the attempt. */
  startCommand(name: string, args?: JsonObject): Attempt | null;
  order(order: Order): Promise<void>;
  /** Puts this frame on the screen, and gives the page's scroll offset. */
  show(): Promise<Point>;
  /** Takes back what `show` did for the picture's sake. */
  shown(): void;
  summary(): Summary;
  renderer(): string;
  /** How much of the page is on the screen, in CSS pixels: more than the viewport, where a phone zooms out. */
  shownSize(): Size;
}

export type CallProbe = <M extends keyof ProbeApi>(
  method: M,
  ...args: Parameters<ProbeApi[M]>
) => Promise<Awaited<ReturnType<ProbeApi[M]>>>;

/** Something that happened in a realm. */
export type Note =
  | { type: 'log'; level: LogLevel; text: string }
  /** An `inherited` one happened as the previous document was being left. */
  | { type: 'error'; kind: GameError['kind']; message: string; stack?: string; url?: string; inherited?: boolean }
  | { type: 'event'; event: Omit<GameEvent, keyof Stamped> }
  | { type: 'leak'; kind: string; detail: string }
  | { type: 'trace'; changes: TraceChange[] }
  | { type: 'act'; act: TimedAct }
  /** The page could not use a file that it asked for. `as` is the element's tag, `font` or `background`. */
  | { type: 'unusable'; url: string; as: string }
  | { type: 'warning'; text: string }
  | { type: 'copied' }
  | { type: 'pointer-lock'; locked: boolean };

/** What the probe may ask of Node, and what it gets. */
export interface Questions {
  /** Answered once the game's own loads have ended. */
  sync(): { errors: number; waited: boolean; foreignLoads: boolean };
  /** A digest of that part of the screen, and the colour of its first pixel. */
  screen(clip?: Rect): { digest: string; rgb: [number, number, number] };
}

/** How much of what happens before a run can hear it is kept, for its `log`, `sound` and `signal` predicates. */
export const MOST_EARLY_NOTES = 5000;

/** One message from the probe to Node. */
export interface Mail {
  frame: number;
  gameTime: number;
  notes: (Note & Stamped)[];
  /** Log lines that a flood pushed out before they could be sent. */
  droppedLogs: number;
  /** Frames are passing, or time holds for a reason: the game has not hung. */
  alive?: boolean;
  question?: { id: number; name: keyof Questions; clip?: Rect };
  /** The document is about to be replaced. */
  handover?: Handover;
  /** Such a document has tasks left, which may report errors; and then it has none. */
  parting?: 'begun' | 'done';
}
