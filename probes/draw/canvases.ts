// What a game can do to a canvas apart from drawing on it: get its context, resize it, and look at it.
import { wrap, wrapConstructor } from '../patch.ts';
import { type Call, catchAccessor, catchMethod, prototypeOf } from './call.ts';
import type { Lettering } from './flat/lettering.ts';
import { type Canvas, type Painter, painters } from './painter.ts';

/** Every realm's canvases answer to this, since one realm may draw another's. */
const OBSERVE = Symbol.for('game-harness.observe');

/** The element that shows an OffscreenCanvas, or null for one that nothing shows. */
const placeholders = new WeakMap<object, HTMLCanvasElement | null>();
const offscreens = new WeakMap<object, object>();
/** The text that was on the canvas that a bitmap was made from. */
export const bitmapText = new WeakMap<object, Lettering>();
const streamed = new WeakSet<object>();

/** Null if nothing shows the canvas. Undefined if it came from another realm, where something presumably does. */
export function elementOf(canvas: Canvas): HTMLCanvasElement | null | undefined {
  return 'style' in canvas ? canvas : placeholders.get(canvas);
}

/** The canvas's painter, or that of the OffscreenCanvas in this realm that it gave control to. */
export function painterShownOn(canvas: Canvas): Painter | undefined {
  return painters.get(offscreens.get(canvas) ?? canvas);
}

/** Brings `source` up to date if it is a canvas, and gives what is to be read in its place. */
export function observed(source: unknown, reason: string): unknown {
  if (typeof source !== 'object' || source === null) return source;
  return Reflect.get(source, OBSERVE)?.call(source, reason) ?? source;
}

function observe(this: Canvas, reason: string): Canvas {
  painterShownOn(this)?.queue.flush(reason);
  return painters.get(this)?.readable() ?? this;
}

function resize(call: Call, painter: Painter, side: 'width' | 'height', value: unknown): unknown {
  const { canvas } = painter;
  const size = painter[side];
  const stated = !('getAttribute' in canvas) || canvas.getAttribute(side) === String(size);
  // Many games set the same size on every frame, to clear the canvas.
  if (stated && (value === size || value === String(size))) return painter.keepSize(call);
  // Anything else, such as 300.5 on a canvas of 300, may or may not change the size.
  if (typeof value === 'number' && value >= 0 && value < 2 ** 31 && Math.trunc(value) !== size) painter.wipe();
  const result = painter.runNow(call, 'resize');
  painter.width = canvas.width;
  painter.height = canvas.height;
  painter.resized();
  return result;
}

function catchResizes(prototype: object | undefined): void {
  for (const side of ['width', 'height'] as const) {
    catchAccessor(prototype, side, 'set', (call) => {
      const painter = painters.get(call.self as object);
      return painter ? resize(call, painter, side, call.args[0]) : call.run();
    });
  }
  for (const [name, at] of Object.entries({ setAttribute: 0, setAttributeNS: 1, removeAttribute: 0 })) {
    catchMethod(prototype, name, (call) => {
      const painter = painters.get(call.self as object);
      const side = String(call.args[at]).toLowerCase();
      if (!painter || (side !== 'width' && side !== 'height')) return call.run();
      if (name === 'removeAttribute' && !(call.self as Element).hasAttribute(side)) return call.run();
      return resize(call, painter, side, call.args[at + 1]);
    });
  }
}

function withText(bitmap: ImageBitmap, lettering: Lettering): ImageBitmap {
  bitmapText.set(bitmap, lettering);
  return bitmap;
}

function catchReaders(prototype: object | undefined): void {
  if (prototype) Object.defineProperty(prototype, OBSERVE, { value: observe });
  for (const name of ['toDataURL', 'toBlob', 'convertToBlob']) {
    catchMethod(prototype, name, (call) => Reflect.apply(call.native, observed(call.self, name), call.args));
  }
  catchMethod(prototype, 'captureStream', (call) => {
    streamed.add(call.self as object);
    painters.get(call.self as object)?.stopHolding('captureStream');
    return call.run();
  });
  catchMethod(prototype, 'transferToImageBitmap', (call) => {
    const painter = painters.get(call.self as object);
    if (!painter) return call.run();
    const bitmap = painter.runNow(call, 'transferToImageBitmap') as ImageBitmap;
    if (painter.lettering) withText(bitmap, painter.lettering.copy());
    painter.wipe();
    return bitmap;
  });
  catchMethod(prototype, 'transferControlToOffscreen', (call) => {
    const offscreen = call.run() as object;
    placeholders.set(offscreen, call.self as HTMLCanvasElement);
    offscreens.set(call.self as object, offscreen);
    return offscreen;
  });
}

/** `open` runs a canvas's first successful `getContext`, and gives it a painter if it is of a kind that has one. */
export function catchCanvases(open: (call: Call) => unknown): void {
  for (const prototype of [prototypeOf('HTMLCanvasElement'), prototypeOf('OffscreenCanvas')]) {
    catchResizes(prototype);
    catchReaders(prototype);
    catchMethod(prototype, 'getContext', (call) => {
      const canvas = call.self as object;
      if (painters.has(canvas)) return call.run();
      const context = open(call);
      if (streamed.has(canvas)) painters.get(canvas)?.stopHolding('captureStream');
      return context;
    });
  }
  wrapConstructor('OffscreenCanvas', (real) => {
    const canvas = real();
    placeholders.set(canvas, null);
    return canvas;
  });
  wrapConstructor('VideoFrame', (real, [source, ...rest]) => real([observed(source, 'VideoFrame'), ...rest]));
  wrap(globalThis, 'createImageBitmap', (real, _self, [source, ...rest]) => {
    const lettering = rest[0] === undefined ? painters.get(source)?.lettering?.copy() : undefined;
    const making = real([observed(source, 'createImageBitmap'), ...rest]);
    return lettering ? making.then((bitmap) => withText(bitmap, lettering)) : making;
  });
  catchMethod(prototypeOf('GPUQueue'), 'copyExternalImageToTexture', (call) => {
    observed((call.args[0] as { source?: unknown } | undefined)?.source, 'WebGPU');
    return call.run();
  });
}
