// Canvases of the probe's own. Their contexts keep the browser's functions, whoever patches the prototypes.

import { apply } from '../natives.ts';
import { pristine, prototypeOf } from './call.ts';
import type { Canvas } from './painter.ts';

export type Context2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
export type CanvasKind = 'element' | 'offscreen';

const Offscreen = OffscreenCanvas;
// Not bound: an iframe's window outlives its first, blank document, in which no font can be set.
const createElement = globalThis.document?.createElement;

function pristineOf<T extends object>(name: string): T {
  return pristine(prototypeOf(name) ?? {}) as T;
}

const canvasNatives: Record<CanvasKind, Canvas> = {
  element: pristineOf('HTMLCanvasElement'),
  offscreen: pristineOf('OffscreenCanvas'),
};

export const contextNatives: Record<CanvasKind, Context2d> = {
  element: pristineOf('CanvasRenderingContext2D'),
  offscreen: pristineOf('OffscreenCanvasRenderingContext2D'),
};

export function kindOf(canvas: Canvas): CanvasKind {
  return canvas instanceof Offscreen ? 'offscreen' : 'element';
}

export function scratch(
  width: number,
  height: number,
  kind: CanvasKind = 'offscreen',
  settings: CanvasRenderingContext2DSettings = {},
): Context2d {
  const canvas =
    kind === 'element'
      ? Object.assign(createElement.call(document, 'canvas') as HTMLCanvasElement, { width, height })
      : new Offscreen(width, height);
  const context = apply(canvasNatives[kind].getContext, canvas, ['2d', settings]);
  return Object.setPrototypeOf(context, contextNatives[kind]);
}
