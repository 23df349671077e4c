// A browser clears a WebGL canvas after showing it, unless the game asked to preserve it. Real frames come at wall
// times, so the probe has every buffer preserved and makes that clear itself, once for each stepped frame.
// As in a browser, the picture stays on the screen until the game next draws, while readers find it blank.
import { isRendered } from '../../rendered.ts';
import { Call } from '../call.ts';
import { elementOf } from '../canvases.ts';
import type { Canvas } from '../painter.ts';
import { kindOf, scratch } from '../scratch.ts';
import * as GL from './constants.ts';
import type { GlPainter } from './painter.ts';
import type { GlState } from './state.ts';

export class Showing {
  /** The buffers that a browser would have cleared by now, if the canvas is on the screen. */
  private owed = 0;
  private changed = false;

  constructor(
    private readonly painter: GlPainter,
    /** False if the game asked for a preserved buffer, or the browser does its own clearing. */
    private readonly clears: boolean,
  ) {}

  /** Says that the game is about to draw on these buffers of the canvas, and to replace those in `replaced`. */
  beforeDraw(bits: number, replaced = 0): void {
    if (!this.clears) return;
    if (this.owes(bits & ~replaced)) this.clear();
    this.owed &= ~replaced;
    if (this.changed) return;
    this.changed = true;
    this.painter.studio.afterFrame(this.show);
    // The old picture goes with the first draw of any kind.
    if (this.owes(GL.COLOR_BUFFER_BIT)) this.clear();
  }

  /** Says that the buffers are new. */
  reset(): void {
    this.owed = 0;
  }

  /** A blank canvas, if that is what a reader would find. */
  standIn(): Canvas | undefined {
    if (!this.owes(GL.COLOR_BUFFER_BIT)) return undefined;
    const { canvas, gl } = this.painter;
    const blank = scratch(gl.drawingBufferWidth, gl.drawingBufferHeight, kindOf(canvas));
    if (!this.painter.hasAlpha) blank.fillRect(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    return blank.canvas;
  }

  /** Whether the read framebuffer is the canvas's and counts as blank. */
  get readsBlank(): boolean {
    const { state } = this.painter;
    return state.readTarget === state.screen && this.owes(GL.COLOR_BUFFER_BIT);
  }

  /** Runs a call with a blank framebuffer to read from. The queue must be idle. */
  readBlank(call: Call): unknown {
    const { gl, version, hasAlpha } = this.painter;
    const target = version === 2 ? gl.READ_FRAMEBUFFER : gl.FRAMEBUFFER;
    const [rgb, rgba] = version === 2 ? [gl.RGB8, gl.RGBA8] : [gl.RGB565, gl.RGBA4];
    const bound = gl.getParameter(gl.RENDERBUFFER_BINDING);
    const renderbuffer = gl.createRenderbuffer();
    const framebuffer = gl.createFramebuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, hasAlpha ? rgba : rgb, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.bindRenderbuffer(gl.RENDERBUFFER, bound);
    gl.bindFramebuffer(target, framebuffer);
    gl.framebufferRenderbuffer(target, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
    try {
      return call.run();
    } finally {
      gl.bindFramebuffer(target, null);
      gl.deleteFramebuffer(framebuffer);
      gl.deleteRenderbuffer(renderbuffer);
    }
  }

  private readonly show = (): void => {
    const element = elementOf(this.painter.canvas);
    if (element === null) return;
    if (element?.isConnected === false) {
      this.painter.studio.afterFrame(this.show);
      return;
    }
    this.changed = false;
    this.owed = GL.ALL_BITS;
  };

  /** Asks for layout only when the answer matters: most games clear for themselves. */
  private owes(bits: number): boolean {
    if (!(this.owed & bits)) return false;
    const element = elementOf(this.painter.canvas);
    if (element && !isOnScreen(element)) this.owed = 0;
    return this.owed !== 0;
  }

  private clear(): void {
    const { gl, state } = this.painter;
    const bits = this.owed;
    this.owed = 0;
    this.painter.replaceScreen(bits, new Call(clearBuffers, undefined, [gl, bits, settingsOf(state)]));
  }
}

function isOnScreen(element: HTMLCanvasElement): boolean {
  if (!isRendered(element)) return false;
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return right > Math.max(left, 0) && bottom > Math.max(top, 0) && left < window.innerWidth && top < window.innerHeight;
}

type Settings = Pick<
  GlState,
  'colorMask' | 'depthMask' | 'stencilMasks' | 'clearColor' | 'clearDepth' | 'clearStencil'
> & {
  limits: number[];
};

function settingsOf(state: GlState): Settings {
  const { colorMask, depthMask, stencilMasks, clearColor, clearDepth, clearStencil, enabled } = state;
  const limits = [GL.SCISSOR_TEST, GL.RASTERIZER_DISCARD].filter((limit) => enabled.has(limit));
  return { colorMask, depthMask, stencilMasks: { ...stencilMasks }, clearColor, clearDepth, clearStencil, limits };
}

const DEFAULTS: Omit<Settings, 'limits'> = {
  colorMask: [true, true, true, true],
  depthMask: true,
  stencilMasks: { front: -1, back: -1 },
  clearColor: [0, 0, 0, 0],
  clearDepth: 1,
  clearStencil: 0,
};

function clearBuffers(gl: WebGL2RenderingContext, bits: number, games: Settings): void {
  const use = (settings: typeof DEFAULTS): void => {
    gl.colorMask(...settings.colorMask);
    gl.depthMask(settings.depthMask);
    gl.stencilMaskSeparate(gl.FRONT, settings.stencilMasks.front);
    gl.clearColor(...settings.clearColor);
    gl.clearDepth(settings.clearDepth);
    gl.clearStencil(settings.clearStencil);
  };
  for (const limit of games.limits) gl.disable(limit);
  use(DEFAULTS);
  gl.clear(bits);
  use(games);
  for (const limit of games.limits) gl.enable(limit);
}
