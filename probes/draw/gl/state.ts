// The part of a context's state that decides what a draw reads and writes, as the game's calls so far have left it.
// A call that WebGL would refuse changes nothing here either.
import * as GL from './constants.ts';
import type { Program, Sampler } from './programs.ts';
import { Framebuffer, Store } from './targets.ts';

type Handle = object | null | undefined;
type Four<T> = [T, T, T, T];

export class GlState {
  readonly screen = new Framebuffer();
  drawTarget = this.screen;
  readTarget = this.screen;
  renderbuffer: Store | undefined;
  unit = 0;
  programHandle: Handle;
  readonly enabled = new Set<unknown>();
  scissor: Four<number>;
  viewport: Four<number>;
  colorMask: Four<boolean> = [true, true, true, true];
  depthMask = true;
  stencilMasks = { front: -1, back: -1 };
  clearColor: Four<number> = [0, 0, 0, 0];
  clearDepth = 1;
  clearStencil = 0;
  /** The queries and transform feedback that are recording what is drawn. */
  readonly recording = new Set<unknown>();

  /** Deleted textures that a framebuffer still has. Chromium leaves them bound, where draws may sample them. */
  readonly lingering = new Set<Store>();
  readonly stores = new WeakMap<object, Store>();
  readonly framebuffers = new WeakMap<object, Framebuffer>();
  readonly programs = new WeakMap<object, Program>();
  readonly samplers = new WeakMap<object, Sampler>();
  private readonly units: Map<unknown, Store>[];

  constructor(
    gl: WebGL2RenderingContext,
    private readonly version: 1 | 2,
  ) {
    const { depth, stencil } = gl.getContextAttributes() ?? {};
    const buffer = new Store();
    this.screen.attach(GL.COLOR_ATTACHMENT0, buffer);
    if (depth) this.screen.attach(GL.DEPTH_ATTACHMENT, buffer, 'depth');
    if (stencil) this.screen.attach(GL.STENCIL_ATTACHMENT, buffer);
    this.scissor = [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight];
    this.viewport = this.scissor;
    this.units = Array.from({ length: gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) ?? 0 }, () => new Map());
  }

  get program(): Program | undefined {
    return this.programHandle ? this.programs.get(this.programHandle) : undefined;
  }

  /** The texture that a call with this target, or this face of a cube, means. */
  texture(target: unknown, unit = this.unit): Store | undefined {
    const isFace = Number(target) >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && Number(target) <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z;
    return this.units[unit]?.get(isFace ? GL.TEXTURE_CUBE_MAP : target);
  }

  /** The framebuffer of the game's own that is bound to this target. */
  framebuffer(target: number): Framebuffer | undefined {
    if (!this.isFramebufferTarget(target)) return undefined;
    const framebuffer = target === GL.READ_FRAMEBUFFER ? this.readTarget : this.drawTarget;
    return framebuffer === this.screen ? undefined : framebuffer;
  }

  isUnit(unit: number): boolean {
    return this.units[unit] !== undefined;
  }

  bindTexture(target: number, handle: Handle): void {
    const bound = this.units[this.unit];
    if (!handle) bound?.delete(target);
    const store = handle && this.stores.get(handle);
    if (!store) return;
    store.target ??= target;
    if (store.target === target) bound?.set(target, store);
  }

  bindFramebuffer(target: number, handle: Handle): void {
    const framebuffer = handle ? this.framebuffers.get(handle) : this.screen;
    if (!framebuffer || !this.isFramebufferTarget(target)) return;
    if (target !== GL.READ_FRAMEBUFFER) this.drawTarget = framebuffer;
    if (target !== GL.DRAW_FRAMEBUFFER) this.readTarget = framebuffer;
  }

  deleteStore(handle: Handle): void {
    const store = handle && this.stores.get(handle);
    if (!store) return;
    this.stores.delete(handle);
    for (const bound of this.units) if (bound.get(store.target) === store) bound.delete(store.target);
    if (this.renderbuffer === store) this.renderbuffer = undefined;
    this.drawTarget.detach(store);
    this.readTarget.detach(store);
    store.release();
    for (const earlier of this.lingering) if (!earlier.isUsed) this.lingering.delete(earlier);
    if (store.isUsed) this.lingering.add(store);
  }

  deleteFramebuffer(handle: Handle): void {
    const framebuffer = handle && this.framebuffers.get(handle);
    if (!framebuffer) return;
    this.framebuffers.delete(handle);
    framebuffer.detach();
    if (this.drawTarget === framebuffer) this.drawTarget = this.screen;
    if (this.readTarget === framebuffer) this.readTarget = this.screen;
  }

  /** Whether the scissor and discard leave all of the draw target open. */
  get unclipped(): boolean {
    if (this.enabled.has(GL.RASTERIZER_DISCARD)) return false;
    const [x, y, width, height] = this.scissor;
    return !this.enabled.has(GL.SCISSOR_TEST) || this.drawTarget.within(x, y, x + width, y + height);
  }

  /** The buffers of which no bit is masked. */
  get unmaskedBits(): number {
    const color = this.colorMask.every(Boolean) ? GL.COLOR_BUFFER_BIT : 0;
    const depth = this.depthMask ? GL.DEPTH_BUFFER_BIT : 0;
    const stencil = (this.stencilMasks.front & 0xff) === 0xff ? GL.STENCIL_BUFFER_BIT : 0;
    return color | depth | stencil;
  }

  /** The buffers that a draw reads or writes. */
  get drawnBits(): number {
    const depth = this.enabled.has(GL.DEPTH_TEST) ? GL.DEPTH_BUFFER_BIT : 0;
    const stencil = this.enabled.has(GL.STENCIL_TEST) ? GL.STENCIL_BUFFER_BIT : 0;
    return GL.COLOR_BUFFER_BIT | depth | stencil;
  }

  private isFramebufferTarget(target: number): boolean {
    if (target === GL.FRAMEBUFFER) return true;
    return this.version === 2 && (target === GL.READ_FRAMEBUFFER || target === GL.DRAW_FRAMEBUFFER);
  }
}
