import type { Note, Order, ProbeConfig } from '../../harness/model/probe.ts';
import { Clock } from '../clock/clock.ts';
import { FrameCallbacks } from '../clock/frame-callbacks.ts';
import { Holds } from '../clock/holds.ts';
import { Randomness } from '../clock/random.ts';
import type { Drawing } from '../draw/drawing.ts';
import { installDrawing } from '../draw/index.ts';
import { atLull, hop, promiseJobs, realQueueMicrotask } from '../natives.ts';
import type { Door } from '../record/door.ts';

/** Tasks that may follow one callback. A chain of messages that is longer is taken to be endless. */
const MAX_STIRS = 200;
/** After a load the browser needs a few tasks to tell the game, or to ask for what the file imports. */
export const HOPS_AFTER_LOAD = 4;

/** A realm's way to Node: the binding for the page, and the parent for an iframe or a worker. */
export interface Uplink {
  post(note: Note): void;
  /** Resolves once Node has seen everything so far and the game's loads have ended. True if there were any. */
  sync(): Promise<boolean>;
  stillAlive(): void;
}

export interface RealmStart {
  time: number;
  /** Tells its random numbers from those of the game's other realms and documents. */
  stream: string;
}

/** A part of the browser that has to keep step with the frames. */
export interface Participant {
  /** After each callback. Gives a promise if there is something to finish before the next one. */
  afterTask?(): Promise<void> | undefined;
  /** After a frame's timers. True if the game has something to hear of. */
  beforeAnimationFrames?(): boolean;
  afterFrame?(): Promise<void> | undefined;
  obey?(order: Order): Promise<void> | void;
  /** It depends on the real world just now, so frames must not outrun that. */
  isLive?(): boolean;
  /** It has realms of its own to step. */
  leads?(): boolean;
}

/** One global scope of the game (the page, an iframe or a worker), and the order in which things happen there. */
export class Realm {
  readonly clock: Clock;
  readonly random: Randomness;
  readonly holds: Holds;
  readonly drawing: Drawing;
  readonly animationFrames = new FrameCallbacks();
  readonly idleCallbacks = new FrameCallbacks();
  readonly participants: Participant[] = [];
  frameTime: number;
  hidden = false;
  /** Where a person's input comes in, while it is being recorded. */
  door: Door | undefined;
  /** The document is about to be replaced, so nothing more may run or wait. */
  halted = false;
  private readonly said = new Set<string>();
  private openLeaks = 0;
  private needsSync = false;
  private stirs = 0;
  /** A callback of this frame has settled, and nothing has happened since. */
  private hasJustSettled = false;
  private endLull: (() => void) | undefined;

  constructor(
    readonly config: ProbeConfig,
    readonly uplink: Uplink,
    readonly start: RealmStart,
  ) {
    this.clock = new Clock(start.time);
    this.frameTime = start.time;
    this.random = new Randomness(config.seed, start.stream);
    this.holds = new Holds({
      patienceMs: config.patienceMs,
      openLeak: (kind, detail) => this.openLeak(kind, detail),
      stillAlive: () => uplink.stillAlive(),
    });
    const stepped = config.clock === 'virtual';
    this.drawing = installDrawing({
      hold: stepped && config.draw === 'observed' && !config.watched,
      stepped,
      leak: (kind, detail) => this.leak(kind, detail),
    });
  }

  get isLive(): boolean {
    return this.openLeaks > 0 || this.participants.some((participant) => participant.isLive?.());
  }

  get hasFollowers(): boolean {
    return this.participants.some((participant) => participant.leads?.());
  }

  leak(kind: string, detail: string): void {
    this.sayOnce(detail, { type: 'leak', kind, detail });
  }

  warn(text: string): void {
    this.sayOnce(text, { type: 'warning', text });
  }

  /** Names a leak, and keeps frames to real time until the returned function is called. */
  openLeak(kind: string, detail: string): () => void {
    this.leak(kind, detail);
    this.openLeaks++;
    let open = true;
    return () => {
      if (open) this.openLeaks--;
      open = false;
    };
  }

  /** Something happened that only Node knows the whole of: a load, or an error. */
  askNode(): void {
    this.needsSync = true;
  }

  /** A task of the game's is on its way, or several. */
  stir(tasks = 1): void {
    if (tasks > this.stirs) this.stirs = tasks;
    // A loop of posted messages leaves no lull to wait for.
    if (this.endLull) void hop().then(this.endLull);
    this.endLull = undefined;
  }

  halt(): void {
    this.halted = true;
    this.holds.stopWaiting();
  }

  /** Runs the harness's own look at the game, leaving time and random numbers as they were. */
  aside<T>(look: () => T): T {
    return this.clock.aside(() => this.random.aside(look));
  }

  /** Runs one callback of the game's, and everything that follows from it with no time passing. */
  async runTask(callback: () => void): Promise<void> {
    // As a microtask of its own, what it throws is uncaught, with its true place.
    realQueueMicrotask(callback);
    await undefined;
    await this.settle();
    this.hasJustSettled = true;
  }

  async settle(): Promise<void> {
    let stirred = 0;
    // A person's input could come in between two tasks, so a recorded frame stays in one for as long as it can.
    for (let staysInTask = this.door !== undefined; !this.halted; staysInTask = false) {
      if (this.stirs > 0) await hop();
      else await (staysInTask ? promiseJobs() : this.lull());
      this.endLull = undefined;
      if (this.stirs > 0 && stirred++ < MAX_STIRS) {
        this.stirs--;
        continue;
      }
      if (this.stirs > 0) this.leak('messages', 'a loop of posted messages never ends, and runs on real time');
      const work = this.nextWork();
      if (!work) return;
      await work;
    }
  }

  /** One frame. Its input has been delivered, and its predicates come after. */
  async step(time: number): Promise<void> {
    const { clock } = this;
    this.holds.newFrame();
    if (!this.holds.isEmpty) await this.settle();
    while (!this.halted && clock.nextDue <= time) await this.runTask(() => clock.takeDue(time)?.run());
    if (this.halted) return;

    this.frameTime = time;
    clock.moveTo(time);
    this.hasJustSettled = false;
    let heard = false;
    for (const participant of this.participants) heard = participant.beforeAnimationFrames?.() || heard;
    if (heard) await this.settle();
    if (!this.hidden) await this.runAll(this.animationFrames);
    for (const participant of this.participants) {
      const work = this.halted ? undefined : participant.afterFrame?.();
      if (!work) continue;
      await work;
      this.hasJustSettled = false;
    }
    this.drawing.endFrame();
    if (!this.idleCallbacks.isEmpty) await this.runAll(this.idleCallbacks);
    // A second lull would double the cost of a light frame.
    const rest = this.hasJustSettled && this.stirs === 0 ? this.nextWork() : Promise.resolve();
    if (rest) await rest.then(() => this.settle());
    clock.moveTo(time);
  }

  async obey(order: Order): Promise<void> {
    if (order.kind === 'reseed') this.random.reseed(order.seed);
    if (order.kind === 'visibility') this.hidden = order.hidden;
    if (order.kind === 'show') this.drawing.flush('screenshot');
    for (const participant of this.participants) await participant.obey?.(order);
  }

  private lull(): Promise<void> {
    return new Promise((resolve) => {
      this.endLull = resolve;
      atLull(resolve);
    });
  }

  private sayOnce(text: string, note: Note): void {
    if (!this.said.has(text)) this.uplink.post(note);
    this.said.add(text);
  }

  private async runAll(callbacks: FrameCallbacks): Promise<void> {
    if (this.halted) return;
    for (const callback of callbacks.take()) {
      this.clock.moveTo(this.frameTime);
      await this.runTask(callback);
      if (this.halted) return;
    }
  }

  private nextWork(): Promise<void> | undefined {
    if (this.halted) return undefined;
    for (const participant of this.participants) {
      const work = participant.afterTask?.();
      if (work) return work;
    }
    if (this.needsSync) return this.sync();
    const next = this.holds.next();
    if (next === 'wait') return this.holds.wait();
    if (!next) return undefined;
    realQueueMicrotask(next);
    return Promise.resolve();
  }

  private async sync(): Promise<void> {
    this.needsSync = false;
    if (await this.uplink.sync()) {
      this.holds.begun++;
      this.stir(HOPS_AFTER_LOAD);
    }
  }
}
