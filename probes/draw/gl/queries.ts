// The calls that give an answer. Those whose answer no held call can change are asked without drawing.
import * as GL from './constants.ts';
import type { GlHandler } from './painter.ts';
import { linkLog, Program } from './programs.ts';
import { Framebuffer, Store } from './targets.ts';

/** Calls about shaders and limits, and those that make objects. A program's draws see none of it before a link. */
export const INDEPENDENT = new RegExp(
  `^(${[
    'create\\w+',
    '(attach|detach|compile|delete|is)Shader',
    'shaderSource|bindAttribLocation|transformFeedbackVaryings',
    'getShader\\w+|getTranslatedShaderSource|getAttachedShaders|getProgramInfoLog',
    'getActive(Attrib|Uniforms?|UniformBlockName)|get(Attrib|FragData)Location',
    'getUniform(BlockIndex|Indices)|getTransformFeedbackVarying',
    'getSupported\\w+|getInternalformatParameter|isContextLost',
  ].join('|')})$`,
);

/** Other calls that answer, or whose effects are timed: the queue is played first. */
export const DEPENDENT = /^(get|is|check|validate|deleteProgram|deleteQuery|queryCounter)/;

const LIMIT = /^(MAX_|MIN_PROGRAM|ALIASED_|VENDOR|RENDERER|VERSION|SHADING_|SUBPIXEL_|UNIFORM_BUFFER_OFFSET_)/;
/** The unmasked vendor and renderer, and the greatest anisotropy. */
const EXTENSION_LIMITS = [0x9245, 0x9246, 0x84ff];
/** A viewport up to this size is given back as it was set. */
const UNCLAMPED = 4096;
let limits: Set<unknown> | undefined;

function isLimit(name: unknown): boolean {
  if (!limits) {
    const constants = Object.entries(WebGL2RenderingContext).filter(([key]) => LIMIT.test(key));
    limits = new Set([...EXTENSION_LIMITS, ...constants.map(([, value]) => value)]);
  }
  return limits.has(name);
}

const getParameter: GlHandler = (painter, call) => {
  const { gl, state } = painter;
  const [name] = call.args;
  if (painter.queue.idle || isLimit(name)) return call.run();
  // What libraries save and restore around their own drawing, on every frame.
  if (name === gl.ACTIVE_TEXTURE) return GL.TEXTURE0 + state.unit;
  if (name === gl.CURRENT_PROGRAM) return state.programHandle ?? null;
  if (name === gl.FRAMEBUFFER_BINDING) return state.drawTarget.handle;
  if (name === gl.TEXTURE_BINDING_2D) return state.texture(GL.TEXTURE_2D)?.handle ?? null;
  if (name === gl.SCISSOR_BOX) return Int32Array.from(state.scissor);
  if (name === gl.VIEWPORT && Math.max(...state.viewport) <= UNCLAMPED) return Int32Array.from(state.viewport);
  return painter.runNow(call, 'getParameter');
};

const isEnabled: GlHandler = (painter, call) => {
  const { gl, state } = painter;
  const [name] = call.args;
  const common: unknown[] = [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.STENCIL_TEST];
  return painter.queue.idle || !common.includes(name) ? painter.runNow(call, 'isEnabled') : state.enabled.has(name);
};

const getError: GlHandler = (painter, call) => {
  if (painter.hasDrawn) painter.readsErrors = true;
  const [taken] = painter.errors;
  if (taken === undefined) return painter.runNow(call, 'getError');
  // WebGL keeps one flag for each kind of error, so the same one raised again since is not reported twice.
  painter.queue.flush('getError');
  painter.takeErrors();
  painter.errors.delete(taken);
  return taken;
};

const readPixels: GlHandler = (painter, call) => {
  painter.queue.flush('readPixels');
  return painter.showing.readsBlank ? painter.showing.readBlank(call) : call.run();
};

const linkProgram: GlHandler = (painter, call) => {
  const { gl, state } = painter;
  const handle = call.args[0] as WebGLProgram;
  if (state.programs.has(handle)) painter.queue.flush('linkProgram');
  call.run();
  if (!gl.isProgram(handle)) return;
  if (gl.getProgramParameter(handle, gl.LINK_STATUS)) {
    state.programs.set(handle, new Program(gl, handle));
  } else if (!gl.isContextLost()) {
    if (state.programHandle === handle) painter.stopHolding('the program in use failed to link');
    state.programs.delete(handle);
    painter.studio.shaderFaults.add(linkLog(gl, handle));
  }
};

const getUniformLocation: GlHandler = ({ state }, call) => {
  const location = call.run();
  const [program, name] = call.args as [object, string];
  const sampler = location ? state.programs.get(program)?.byName.get(name) : undefined;
  if (sampler) state.samplers.set(location as object, sampler);
  return location;
};

const createStore: GlHandler = ({ state }, call) => {
  const handle = call.run() as object | null;
  if (handle) state.stores.set(handle, new Store(handle));
  return handle;
};

const createFramebuffer: GlHandler = ({ state }, call) => {
  const handle = call.run() as object | null;
  if (handle) state.framebuffers.set(handle, new Framebuffer(handle));
  return handle;
};

const getContextAttributes: GlHandler = ({ preserves }, call) => {
  const attributes = call.run();
  return attributes && Object.assign(attributes, { preserveDrawingBuffer: preserves });
};

export const QUERIES: Record<string, GlHandler> = {
  getParameter,
  isEnabled,
  getError,
  readPixels,
  linkProgram,
  getUniformLocation,
  createTexture: createStore,
  createRenderbuffer: createStore,
  createFramebuffer,
  getContextAttributes,
};
