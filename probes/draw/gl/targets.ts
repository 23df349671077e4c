// What WebGL draws into: textures, renderbuffers, and the framebuffers that they are attached to.
import { Surface } from '../surface.ts';
import * as GL from './constants.ts';

/** A texture or a renderbuffer. */
export class Store {
  /** What a texture was first bound as. It can be bound as nothing else. */
  target: number | undefined;
  width = Number.NaN;
  height = Number.NaN;
  /** The format and size, in words that are equal for equal stores. */
  shape = '';
  /** The last upload from a canvas, likewise. */
  upload = '';
  /** Whether a new set of mipmaps would only replace the last one. */
  mipmapped = false;
  /** The game tends its mipmap levels itself. */
  ownsLevels = false;
  readonly mipmaps = new Surface();
  /** The surfaces of level 0 that have been drawn on. */
  readonly surfaces: Surface[] = [];
  private readonly parts = new Map<string | number, Surface>();
  /** The game's own handle, and each attachment. */
  private users = 1;

  constructor(readonly handle: object | null = null) {}

  /** A face, a layer, or the stencil half of one. */
  surface(part: string | number): Surface {
    let surface = this.parts.get(part);
    if (!surface) {
      surface = new Surface();
      this.parts.set(part, surface);
      this.surfaces.push(surface);
    }
    return surface;
  }

  define(width: unknown, height: unknown, format: unknown[]): void {
    this.width = Number(width);
    this.height = Number(height);
    this.shape = `${width}x${height} ${format}`;
    this.upload = '';
    this.mipmapped = false;
  }

  get isUsed(): boolean {
    return this.users > 0;
  }

  retain(): void {
    this.users++;
  }

  release(): void {
    if (--this.users > 0) return;
    for (const surface of [this.mipmaps, ...this.surfaces]) surface.discard();
  }
}

export interface Attachment {
  store: Store;
  surface: Surface;
}

export class Framebuffer {
  readonly attachments = new Map<number, Attachment>();
  /** The colour attachments that are drawn to, as `drawBuffers` lists them. */
  drawBuffers = [GL.COLOR_ATTACHMENT0];
  /** False once the game has chosen some other buffer to read, or none. */
  readsFirstBuffer = true;
  private readonly lists = new Map<number, Surface[]>();

  constructor(readonly handle: object | null = null) {}

  /** With `store` undefined, detaches. A `level` above 0 is part of the store's mipmaps. */
  attach(point: number, store: Store | undefined, part: string | number = 0, level = 0): void {
    if (point === GL.DEPTH_STENCIL_ATTACHMENT) {
      this.attach(GL.DEPTH_ATTACHMENT, store, part, level);
      this.attach(GL.STENCIL_ATTACHMENT, store, part, level);
      return;
    }
    store?.retain();
    this.attachments.get(point)?.store.release();
    this.attachments.delete(point);
    this.lists.clear();
    if (!store) return;
    if (level > 0) store.ownsLevels = true;
    const surface = level > 0 ? store.mipmaps : store.surface(point === GL.STENCIL_ATTACHMENT ? `s${part}` : part);
    this.attachments.set(point, { store, surface });
  }

  /** Detaches one store, or all. */
  detach(only?: Store): void {
    for (const [point, { store }] of this.attachments) {
      if (!only || store === only) this.attach(point, undefined);
    }
  }

  /** The attached surfaces that these `*_BUFFER_BIT`s stand for. */
  surfaces(bits: number): Surface[] {
    let list = this.lists.get(bits);
    if (!list) {
      list = [...this.attachments].filter(([point]) => bits & bitOf(point)).map(([, { surface }]) => surface);
      this.lists.set(bits, list);
    }
    return list;
  }

  /** Whether writing all of this attachment replaces all of its surface. */
  isWhole(point: number): boolean {
    const attachment = this.attachments.get(point);
    if (!attachment || attachment.surface === attachment.store.mipmaps) return false;
    return bitOf(point) !== GL.COLOR_BUFFER_BIT || this.drawBuffers[point - GL.COLOR_ATTACHMENT0] === point;
  }

  /** Whether it lies inside these edges. */
  within(left: number, bottom: number, right: number, top: number): boolean {
    for (const { store } of this.attachments.values()) {
      if (!(left <= 0 && bottom <= 0 && right >= store.width && top >= store.height)) return false;
    }
    return true;
  }

  /** Equal for framebuffers on which the same calls fail. */
  get shape(): string {
    let shape = `${this.drawBuffers} ${this.readsFirstBuffer}`;
    for (const [point, { store, surface }] of this.attachments) {
      shape += ` ${point}:${store.shape}:${surface === store.mipmaps}`;
    }
    return shape;
  }
}

export function bitOf(point: number): number {
  if (point === GL.DEPTH_ATTACHMENT) return GL.DEPTH_BUFFER_BIT;
  return point === GL.STENCIL_ATTACHMENT ? GL.STENCIL_BUFFER_BIT : GL.COLOR_BUFFER_BIT;
}
