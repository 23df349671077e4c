// How much a fill hides of what is under it.
import { type Call, catchMethod, prototypeOf } from '../call.ts';
import { type Context2d, scratch } from '../scratch.ts';

/** The least alpha of each gradient that fills the plane; undefined before its first stop. */
const gradients = new WeakMap<object, number | undefined>();
let parser: Context2d | undefined;

/** From 0 to 1. `style` is as a context gives it back. A pattern counts as hiding nothing. */
export function alphaOf(style: unknown): number {
  if (typeof style !== 'string') return gradients.get(style as object) ?? 0;
  if (style[0] === '#') return 1;
  // A colour that is all but opaque may be given back with an alpha of 1.
  const alpha = /^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(style);
  if (alpha) return Math.min(Number(alpha[1] ?? alpha[2]), 0.999);
  return style.includes('/') ? 0 : 1;
}

/** Runs `createLinearGradient` or `createRadialGradient`. */
export function createGradient(call: Call): unknown {
  const gradient = call.run() as object;
  const [x0, y0, ...rest] = call.args.map(Number) as [number, number, ...number[]];
  const [r0, x1, y1, r1] = (rest.length < 4 ? [0, ...rest] : rest) as [number, number, number, number?];
  const distance = Math.hypot(x1 - x0, y1 - y0);
  // A line of no length paints nothing, and two circles paint only a cone unless one is inside the other.
  if (r1 === undefined ? distance > 0.01 : Math.abs(r1 - r0) > distance + 0.01) gradients.set(gradient, undefined);
  return gradient;
}

export function catchColorStops(): void {
  catchMethod(prototypeOf('CanvasGradient'), 'addColorStop', (call) => {
    call.run();
    const gradient = call.self as object;
    if (!gradients.has(gradient)) return;
    parser ??= scratch(1, 1);
    parser.fillStyle = 'transparent';
    parser.fillStyle = call.args[1] as string;
    gradients.set(gradient, Math.min(gradients.get(gradient) ?? 1, alphaOf(parser.fillStyle)));
  });
}
