import { type Call, methodsOf } from '../call.ts';
import { type Canvas, Painter } from '../painter.ts';
import { Draw } from '../queue.ts';
import type { Studio } from '../studio.ts';
import { Paint, type Surface } from '../surface.ts';
import type { Signature } from './arguments.ts';
import * as GL from './constants.ts';
import { LEAST_REUSED_BYTES, thenReusing } from './copies.ts';
import { Showing } from './showing.ts';
import { GlState } from './state.ts';

export interface GlContext {
  context: object;
  version: 1 | 2;
  /** The context's prototype before anyone patched it. */
  natives: object;
  /** What the game asked for. */
  preserves: boolean;
}

/** Holds the calls of one WebGL context. */
export class GlPainter extends Painter {
  /** The context with the browser's own functions, for the probe's use. */
  readonly gl: WebGL2RenderingContext;
  readonly version: 1 | 2;
  readonly preserves: boolean;
  readonly hasAlpha: boolean;
  readonly showing: Showing;
  state: GlState;
  /** Errors that the probe took from the context, and owes to the game's `getError`. */
  readonly errors = new Set<number>();
  /** The game reads errors while it runs, so a dropped draw must still raise its own. */
  readsErrors = false;
  hasDrawn = false;
  lostBy: 'game' | 'browser' | undefined;
  private readonly trials = new Map<string, boolean>();

  constructor(studio: Studio, canvas: Canvas, { context, version, natives, preserves }: GlContext) {
    super(studio, canvas);
    this.gl = boundTo(context, natives);
    this.version = version;
    this.preserves = preserves;
    this.hasAlpha = this.gl.getContextAttributes()?.alpha ?? true;
    this.showing = new Showing(this, studio.options.stepped && !preserves);
    this.state = new GlState(this.gl, version);
    this.measureScreen();
  }

  get picture(): Surface {
    return this.state.screen.surfaces(GL.COLOR_BUFFER_BIT)[0] as Surface;
  }

  override get isOpaque(): boolean {
    return !this.hasAlpha && !this.lostBy;
  }

  /** Whether a draw made now may wait. */
  get mayHold(): boolean {
    return this.holds && !this.lostBy && this.state.recording.size === 0;
  }

  /** Passes on a call that draws nothing, in its turn. */
  send(call: Call, signature: Signature): void {
    const bytes = this.queue.idle || !this.holds ? undefined : signature.copy(call.args);
    if (bytes === undefined) this.sendNow(call, signature);
    else this.queue.add(bytes < LEAST_REUSED_BYTES ? call : thenReusing(call), bytes);
  }

  sendNow(call: Call, signature: Signature): void {
    if (this.queue.idle) call.run();
    else this.runNow(call, this.holds ? `first ${signature.name} of its kind` : 'canvas changed after use');
    if (this.holds) signature.learn(call.args);
  }

  /** Holds a call that changes pixels, if it can wait. Only then is `describe` asked which pixels. */
  draw(call: Call, signature: Signature, describe: () => Draw): void {
    const bytes = this.mayHold ? signature.copy(call.args) : undefined;
    if (bytes === undefined) this.sendNow(call, signature);
    else this.queue.hold(describe(), bytes);
  }

  /** Holds an upload whose last argument is the canvas of `source`. */
  upload(source: Painter, call: Call, paint: Paint): Draw {
    const draw = this.drawFrom(source, call.args.length - 1, call, paint);
    draw.counted = false;
    return draw;
  }

  /** A call of the probe's own that rewrites these buffers of the canvas. */
  replaceScreen(bits: number, call: Call): void {
    if (!this.mayHold) {
      this.runNow(call, 'canvas changed after use');
      return;
    }
    const { screen } = this.state;
    const kept = screen.isWhole(GL.COLOR_ATTACHMENT0) ? 0 : GL.COLOR_BUFFER_BIT;
    const draw = new Draw(call, Paint.replacing(screen.surfaces(bits & ~kept), screen.surfaces(bits & kept)));
    draw.counted = false;
    this.queue.hold(draw);
  }

  /**
   * Whether calls like this one succeed: a clear that fails, as on an incomplete framebuffer, replaces nothing.
   * The first of each `kind` is run to find out, and gives undefined.
   */
  succeeds(kind: string, call: Call, signature: Signature): boolean | undefined {
    const known = this.trials.get(kind);
    if (known !== undefined) return known;
    this.queue.flush('new framebuffer');
    this.takeErrors();
    this.sendNow(call, signature);
    this.trials.set(kind, !this.takeErrors());
    return undefined;
  }

  override keepSize(): void {
    // WebGL keeps its pixels, so there is nothing to pass on.
  }

  override wipe(): void {
    for (const { surface } of this.state.screen.attachments.values()) surface.discard();
    this.showing.reset();
  }

  override resized(): void {
    const { screen } = this.state;
    const before = screen.shape;
    this.measureScreen();
    if (screen.shape !== before) this.showing.reset();
  }

  override readable(): Canvas {
    return this.showing.standIn() ?? this.canvas;
  }

  restored(): void {
    this.queue.flush('context restored');
    this.lostBy = undefined;
    this.errors.clear();
    this.state = new GlState(this.gl, this.version);
    this.measureScreen();
    this.showing.reset();
  }

  /** Moves the context's errors to `errors`, and says whether there were any. */
  takeErrors(): boolean {
    let found = false;
    for (let error = this.gl.getError(); error; error = this.gl.getError()) {
      this.errors.add(error);
      found = true;
    }
    return found;
  }

  private measureScreen(): void {
    const { drawingBufferWidth, drawingBufferHeight } = this.gl;
    this.state.screen.attachments.get(GL.COLOR_ATTACHMENT0)?.store.define(drawingBufferWidth, drawingBufferHeight, []);
  }
}

function boundTo(context: object, natives: object): WebGL2RenderingContext {
  const gl = Object.create(natives);
  for (const name of methodsOf(natives)) gl[name] = gl[name].bind(context);
  for (const name of ['drawingBufferWidth', 'drawingBufferHeight']) {
    Object.defineProperty(gl, name, { get: () => Reflect.get(natives, name, context) });
  }
  return gl;
}

/** What the probe does with the calls of one function. */
export type GlHandler = (painter: GlPainter, call: Call, signature: Signature) => unknown;
