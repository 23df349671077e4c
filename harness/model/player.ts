import type { Point, Rect } from './geometry.ts';
import type { Json } from './json.ts';
import type { Aim, Conventions, Need } from './nodes.ts';
import type { Place } from './places.ts';
import type { Predicate, Reading } from './predicates.ts';
import type { CallProbe, Goal, Progress } from './probe.ts';
import type { BrowserInfo, VisualCheck } from './results.ts';
import type { Routine, Script, Step } from './routine.ts';
import type { Viewport } from './settings.ts';
import type { StackFrame } from './source.ts';
import type { Stage } from './stage.ts';

export type MouseButton = 'left' | 'middle' | 'right';

export interface Press {
  /** Which finger, on a touch device. With none, it is one of its own. */
  id?: number;
  button?: MouseButton;
  /** 2 for the second click of a double click. */
  count?: number;
}

/** Trusted input. No call lets time pass. Points are CSS pixels of the viewport. */
export interface Input {
  /** A key that is already down repeats. */
  keyDown(code: string): Promise<void>;
  keyUp(code: string): Promise<void>;
  type(character: string): Promise<void>;
  /** Moves the mouse, or on a touch device the finger `id` if it is down. */
  move(to: Point, id?: number): Promise<void>;
  press(at: Point, press?: Press): Promise<void>;
  release(press?: Press): Promise<void>;
  isDown(press: Press): boolean;
  /** Turns the wheel at a point, or where the mouse is. */
  wheel(delta: Point, at?: Point): Promise<void>;
  /** Relative mouse motion. False, and nothing is sent, unless the game holds the pointer lock. */
  look(delta: Point): Promise<boolean>;
}

/** What a step can do to the game. Any call throws when the run ends meanwhile, and the step lets that pass. */
export interface Player {
  readonly routine: Routine;
  readonly frame: number;
  readonly conventions: Conventions;
  /** As it is now, after any `resize`. */
  readonly viewport: Viewport;
  readonly input: Input;
  readonly stage: Stage;
  /** This is a control run, which leaves the input out. */
  readonly isControl: boolean;
  /** Calls the probe in the page. */
  readonly probe: CallProbe;

  /** Lets frames pass, judging `until` and `fail` on each. */
  advance(frames: number): Promise<void>;
  /** Lets frames pass until the predicate holds, or ends the run as a timeout. */
  waitUntil(predicate: Predicate, maxFrames?: number): Promise<void>;
  /** Lets frames pass towards a goal, up to `lastFrame` at the latest. */
  pursue(goal: Goal, lastFrame: number): Promise<Progress>;
  read(predicate: Predicate): Promise<Reading>;
  /** Waits until a target can be pressed (or only `reached`, or `seen`), and says where it is on that frame. */
  aim(place: Place, need?: Need): Promise<Aim>;
  /** Runs the user's code in the game's scope; with `keepAs`, its value becomes `$vars[keepAs]`. */
  evaluate(js: string, keepAs?: string): Promise<Json>;
  reload(): Promise<void>;
  resize(viewport: Pick<Viewport, 'width' | 'height'>): Promise<void>;

  /** A PNG of this frame. `clip` is in CSS pixels of the viewport. */
  capture(clip?: Rect): Promise<Uint8Array>;
  /** Saves a picture beside the report, and gives its path. With `listed` it is among the run's screenshots. */
  savePicture(name: string, png: Uint8Array, listed?: boolean): Promise<string>;
  recordVisual(check: VisualCheck): void;
  browserInfo(): Promise<BrowserInfo>;

  play(steps: Step[]): Promise<void>;
  /** Plays steps that the current step made up, as part of it. They may leave out their defaults. */
  improvise(steps: Step[]): Promise<void>;
  /** Does `work` with one more `fail` in force. */
  guarded(fail: Predicate, work: () => Promise<void>): Promise<void>;
  /** Plays a called routine, whose checks count. */
  call(script: Script): Promise<void>;
  /** Says in the report what the current step observed. */
  note(detail: string): void;
  /** Counts the current step as a check that held, and gives the verdict its words. */
  passed(detail: string): void;
  /** The error or the hang behind what a call threw, if it was one. */
  troubleBehind(ending: unknown): Promise<{ message: string; stack: StackFrame[] } | undefined>;
  /** Ends the run as a failure of the current step. */
  fail(detail: string): never;
  /** Ends the run because the current step's budget ran out. */
  timeOut(detail: string): never;
}
