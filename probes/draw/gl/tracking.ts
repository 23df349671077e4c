// How each call that sets state changes the probe's picture of it. Extensions go by the name without their suffix.
import * as GL from './constants.ts';
import type { GlState } from './state.ts';

type Handle = object | null | undefined;
type Tracker = (state: GlState, ...args: never[]) => void;

function attach(
  state: GlState,
  target: number,
  point: number,
  handle: Handle,
  part?: number | string,
  level = 0,
): void {
  const store = handle ? state.stores.get(handle) : undefined;
  if (store || !handle) state.framebuffer(target)?.attach(point, store, part, level);
}

function setSamplers(state: GlState, location: Handle, units: ArrayLike<number>, from = 0, count = 0): void {
  let sampler = location ? state.samplers.get(location) : undefined;
  if (!sampler || sampler.program !== state.program) return;
  const values = Array.prototype.slice.call(units, from, count ? from + count : undefined).map(Math.trunc);
  if (!values.every((unit) => state.isUnit(unit))) return;
  for (const unit of values) {
    if (sampler) sampler.unit = unit;
    sampler = sampler?.next;
  }
}

function setBox(name: 'scissor' | 'viewport'): Tracker {
  return (state, x: number, y: number, width: number, height: number) => {
    if ((width | 0) >= 0 && (height | 0) >= 0) state[name] = [x | 0, y | 0, width | 0, height | 0];
  };
}

function setStencilMask(state: GlState, face: number, mask: number): void {
  if (face === GL.FRONT || face === GL.FRONT_AND_BACK) state.stencilMasks.front = mask;
  if (face === GL.BACK || face === GL.FRONT_AND_BACK) state.stencilMasks.back = mask;
}

function setTextureParameter(state: GlState, target: number, name: number): void {
  const store = name === GL.TEXTURE_BASE_LEVEL || name === GL.TEXTURE_MAX_LEVEL ? state.texture(target) : undefined;
  if (store) store.ownsLevels = true;
}

function allocate(state: GlState, target: number, levels: number, format: number, width: number, height: number): void {
  state.texture(target)?.define(width, height, [levels, format]);
}

export const TRACKERS: Record<string, Tracker> = {
  enable: (state, capability: number) => state.enabled.add(capability),
  disable: (state, capability: number) => state.enabled.delete(capability),
  scissor: setBox('scissor'),
  viewport: setBox('viewport'),
  colorMask(state, red: boolean, green: boolean, blue: boolean, alpha: boolean) {
    state.colorMask = [red, green, blue, alpha];
  },
  depthMask(state, mask: boolean) {
    state.depthMask = mask;
  },
  stencilMask: (state, mask: number) => setStencilMask(state, GL.FRONT_AND_BACK, mask),
  stencilMaskSeparate: setStencilMask,
  clearColor(state, red: number, green: number, blue: number, alpha: number) {
    state.clearColor = [red, green, blue, alpha];
  },
  clearDepth(state, depth: number) {
    state.clearDepth = depth;
  },
  clearStencil(state, stencil: number) {
    state.clearStencil = stencil;
  },

  activeTexture(state, unit: number) {
    if (state.isUnit(unit - GL.TEXTURE0)) state.unit = unit - GL.TEXTURE0;
  },
  bindTexture: (state, target: number, handle: Handle) => state.bindTexture(target, handle),
  texStorage2D: allocate,
  texStorage3D: allocate,
  texParameteri: setTextureParameter,
  texParameterf: setTextureParameter,
  deleteTexture: (state, handle: Handle) => state.deleteStore(handle),

  bindRenderbuffer(state, _target: number, handle: Handle) {
    state.renderbuffer = handle ? (state.stores.get(handle) ?? state.renderbuffer) : undefined;
  },
  renderbufferStorage(state, _target: number, format: number, width: number, height: number) {
    state.renderbuffer?.define(width, height, [format]);
  },
  renderbufferStorageMultisample(state, _target: number, samples: number, format: number, ...size: number[]) {
    state.renderbuffer?.define(size[0], size[1], [format, samples]);
  },
  deleteRenderbuffer: (state, handle: Handle) => state.deleteStore(handle),

  bindFramebuffer: (state, target: number, handle: Handle) => state.bindFramebuffer(target, handle),
  framebufferRenderbuffer(state, target: number, point: number, _kind: number, handle: Handle) {
    attach(state, target, point, handle);
  },
  framebufferTexture2D(state, target: number, point: number, face: number, handle: Handle, level: number) {
    attach(state, target, point, handle, face, level);
  },
  framebufferTextureLayer(state, target: number, point: number, handle: Handle, level: number, layer: number) {
    attach(state, target, point, handle, `layer ${layer | 0}`, level);
  },
  drawBuffers(state, given: Iterable<number>) {
    const onScreen = state.drawTarget === state.screen;
    const buffers = [...given];
    const allowed = (buffer: number, at: number): boolean =>
      buffer === 0 || buffer === (onScreen ? GL.BACK : GL.COLOR_ATTACHMENT0 + at);
    if (!buffers.every(allowed) || (onScreen && buffers.length !== 1)) return;
    state.drawTarget.drawBuffers = buffers.map((buffer) => (buffer === GL.BACK ? GL.COLOR_ATTACHMENT0 : buffer));
  },
  readBuffer(state, buffer: number) {
    state.readTarget.readsFirstBuffer = buffer === (state.readTarget === state.screen ? GL.BACK : GL.COLOR_ATTACHMENT0);
  },
  deleteFramebuffer: (state, handle: Handle) => state.deleteFramebuffer(handle),

  useProgram(state, handle: Handle) {
    if (!handle || state.programs.has(handle)) state.programHandle = handle;
  },
  uniform1i(state, location: Handle, unit: number) {
    if (location && state.samplers.has(location)) setSamplers(state, location, [unit]);
  },
  uniform1iv: setSamplers,
};
