// Catches every function of WebGL 1, WebGL 2 and their extensions.
import { type Call, catchAccessor, catchMethod, classOf, methodsOf, pristine, prototypeOf } from '../call.ts';
import type { Canvas } from '../painter.ts';
import type { Studio } from '../studio.ts';
import { Signature } from './arguments.ts';
import { DRAWS } from './draws.ts';
import { type GlHandler, GlPainter } from './painter.ts';
import { DEPENDENT, INDEPENDENT, QUERIES } from './queries.ts';
import { TEXTURES } from './textures.ts';
import { TIMING } from './timing.ts';
import { TRACKERS } from './tracking.ts';

const VERSIONS: Record<string, 1 | 2> = { WebGLRenderingContext: 1, WebGL2RenderingContext: 2 };

/** Functions that change what a draw or a clear writes in ways that the probe does not follow. */
const UNFOLLOWED = /^(colorMaski|drawingBufferStorage|framebufferTextureMultiview|\w*PixelLocal\w*|makeXRCompatible)$/;

/** The painter of each context and extension object. */
const owners = new WeakMap<object, GlPainter>();
const caught = new WeakSet<object>();

const getExtension: GlHandler = (painter, call) => {
  const extension = call.run() as object | null;
  if (!extension) return extension;
  owners.set(extension, painter);
  catchFunctions(Object.getPrototypeOf(extension), 1);
  return extension;
};

const loseContext: GlHandler = (painter, call) => {
  painter.runNow(call, 'loseContext');
  painter.lostBy ??= 'game';
};

const HANDLERS: Record<string, GlHandler> = { ...DRAWS, ...TEXTURES, ...QUERIES, ...TIMING, getExtension, loseContext };

/** Undefined for a function that can be left alone. */
function handlerOf(name: string): GlHandler | undefined {
  if (HANDLERS[name]) return HANDLERS[name];
  if (INDEPENDENT.test(name)) return undefined;
  if (DEPENDENT.test(name)) return (painter, call) => painter.runNow(call, name);
  if (UNFOLLOWED.test(name)) {
    return (painter, call) => {
      painter.stopHolding(name);
      return painter.runNow(call, name);
    };
  }
  const track = TRACKERS[name];
  if (!track) return (painter, call, signature) => painter.send(call, signature);
  return (painter, call, signature) => {
    painter.send(call, signature);
    track(painter.state, ...(call.args as never[]));
  };
}

function catchFunctions(prototype: object, version: 1 | 2): void {
  if (caught.has(prototype)) return;
  caught.add(prototype);
  for (const fullName of methodsOf(prototype)) {
    const name = fullName.replace(/(OES|ANGLE|EXT|WEBGL|OVR)$/, '');
    const handle = handlerOf(name);
    if (!handle) continue;
    const signature = new Signature(name, version);
    catchMethod(prototype, fullName, (call) => {
      const painter = owners.get(call.self as object);
      return painter ? handle(painter, call, signature) : call.run();
    });
  }
}

export class WebGl {
  private readonly natives = new Map<string, object>();
  private readonly painters = new Set<WeakRef<GlPainter>>();

  constructor(private readonly studio: Studio) {
    for (const [name, version] of Object.entries(VERSIONS)) {
      const prototype = prototypeOf(name);
      if (!prototype) continue;
      this.natives.set(name, pristine(prototype));
      catchFunctions(prototype, version);
      for (const space of ['drawingBufferColorSpace', 'unpackColorSpace']) {
        catchAccessor(prototype, space, 'set', (call) => {
          owners.get(call.self as object)?.queue.flush(space);
          return call.run();
        });
      }
    }
  }

  /** Whether the browser has taken away a context that the game was drawing with. */
  get lostContext(): boolean {
    return [...this.painters].some((reference) => {
      const painter = reference.deref();
      return painter?.hasDrawn && painter.lostBy !== 'game' && painter.gl.isContextLost() && isInUse(painter.canvas);
    });
  }

  /** Runs a `getContext` for WebGL. */
  open(call: Call): unknown {
    const { studio } = this;
    const asked = Object(call.args[1] ?? {}) as WebGLContextAttributes;
    const preserves = Boolean(asked.preserveDrawingBuffer);
    if (studio.options.stepped) call.args[1] = Object.create(asked, { preserveDrawingBuffer: { value: true } });
    const context = call.run() as object | null;
    const natives = this.natives.get(classOf(context));
    const version = VERSIONS[classOf(context)];
    if (!context || !natives || !version) return context;

    const canvas = call.self as Canvas;
    const painter = new GlPainter(studio, canvas, { context, version, natives, preserves });
    owners.set(context, painter);
    this.painters.add(new WeakRef(painter));
    canvas.addEventListener('webglcontextlost', () => this.lost(painter), true);
    canvas.addEventListener('webglcontextrestored', () => painter.gl.isContextLost() || painter.restored(), true);
    return context;
  }

  private lost(painter: GlPainter): void {
    if (!painter.gl.isContextLost()) return;
    painter.lostBy ??= 'browser';
    painter.queue.flush('context lost');
    if (painter.hasDrawn && isInUse(painter.canvas)) {
      this.studio.options.leak('webgl-context', 'a WebGL context was lost, and the browser says so in its own time');
    }
  }
}

/** The browser takes the oldest context when there are too many, which is no loss if the game has put it away. */
function isInUse(canvas: Canvas): boolean {
  return !('isConnected' in canvas) || canvas.isConnected;
}
