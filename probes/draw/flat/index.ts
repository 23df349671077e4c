// Catches every function and property of the two kinds of 2D context.
import { realClone } from '../../natives.ts';
import { Call, catchAccessor, catchMethod, classOf, methodsOf, prototypeOf, type Role, toNumbers } from '../call.ts';
import { observed } from '../canvases.ts';
import type { Canvas } from '../painter.ts';
import type { Studio } from '../studio.ts';
import { DRAWS, lendPath } from './draws.ts';
import { Fonts } from './fonts.ts';
import { catchColorStops, createGradient } from './opacity.ts';
import { type FlatHandler, FlatPainter } from './painter.ts';
import { PATH_PARTS, TRANSFORMS } from './pen.ts';
import { catchChanges, isForeign } from './sources.ts';

const CLASSES = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'];
const INDEPENDENT = /^(createImageData|createConicGradient|getContextAttributes|isContextLost)$/;
/** Values that mean something else on the twin, or later: they depend on the page's styles or elements. */
const FROM_THE_PAGE: Record<string, RegExp> = {
  font: /\b(larger|smaller|bolder|lighter)\b|calc\(/i,
  fillStyle: /currentcolor/i,
  strokeStyle: /currentcolor/i,
  shadowColor: /currentcolor/i,
  filter: /url|currentcolor/i,
};
/** The ways of compositing that can make an opaque pixel less so. */
const ERASING = /^(clear|copy|xor|source-(in|out)|destination-(in|out|atop))$/;

const owners = new WeakMap<object, FlatPainter>();
const foreignPatterns = new WeakSet<object>();

const ask: FlatHandler = (painter, call) => painter.ask(call);

const HANDLERS: Record<string, FlatHandler> = {
  getTransform: ask,
  getLineDash: ask,
  isPointInPath: ask,
  isPointInStroke: ask,
  measureText(painter, call) {
    painter.beforeText();
    return painter.ask(call);
  },
  createLinearGradient: (_painter, call) => createGradient(call),
  createRadialGradient: (_painter, call) => createGradient(call),
  createPattern(_painter, call) {
    if (call.args.length > 0) call.args[0] = observed(call.args[0], 'createPattern');
    const pattern = call.run() as object | null;
    if (pattern && isForeign(call.args[0])) foreignPatterns.add(pattern);
    return pattern;
  },
  save(painter, call) {
    painter.send(call);
    painter.pen.save();
  },
  restore(painter, call) {
    painter.send(call);
    painter.pen.restore();
  },
  reset: (painter) => painter.reset(),
  beginPath(painter, call) {
    painter.send(call);
    painter.pen.pathBox = undefined;
  },
  clip(painter, call) {
    lendPath(call.args);
    painter.send(call);
    painter.pen.clip(typeof call.args[0] === 'object');
  },
  setLineDash(painter, call) {
    const [segments] = call.args;
    if (typeof segments !== 'object') return call.run();
    call.args[0] = [...(segments as number[])].map(Number);
    return painter.send(call);
  },
};

function transforming(name: string): FlatHandler {
  const follow = TRANSFORMS[name] as (...args: unknown[]) => void;
  return (painter, given) => {
    let call = given;
    if (name === 'setTransform' && call.args.length < 2) {
      const { a, b, c, d, e, f } = DOMMatrix.fromMatrix(call.args[0] as DOMMatrixInit);
      call = new Call(call.native, call.self, [a, b, c, d, e, f], call.traits);
    }
    toNumbers(call.args, 0, 6);
    // The browser would ignore it, and so it must not count as replacing the transform before it.
    if (name === 'setTransform' && call.args.length === 6 && !call.args.every(Number.isFinite)) return;
    painter.send(call);
    follow(painter.pen, ...call.args);
  };
}

function extendingPath(name: string): FlatHandler {
  const follow = PATH_PARTS[name] as (...args: unknown[]) => void;
  return (painter, call) => {
    const { args, traits } = call;
    toNumbers(args, 0, traits.arity);
    if (name === 'roundRect' && typeof args[4] === 'object') args[4] = realClone(args[4]);
    painter.usesPaths = true;
    painter.send(call);
    follow(painter.pen, ...args);
  };
}

function handlerOf(name: string): FlatHandler {
  const draw = DRAWS[name];
  if (draw) {
    return (painter, call) => {
      painter.studio.stats.calls++;
      if (painter.mayErase && painter.isFilled && ERASING.test(painter.get('globalCompositeOperation')))
        painter.isFilled = false;
      return draw(painter, call);
    };
  }
  if (name in TRANSFORMS) return transforming(name);
  if (name in PATH_PARTS) return extendingPath(name);
  return HANDLERS[name] ?? ((painter, call) => painter.runNow(call, name));
}

function setting(name: string): FlatHandler {
  const fromThePage = FROM_THE_PAGE[name];
  const style = name === 'fillStyle' || name === 'strokeStyle' ? name : undefined;
  return (painter, call) => {
    let [value] = call.args;
    if (typeof value === 'symbol' || typeof value === 'bigint') return painter.runNow(call, name);
    if (typeof value === 'object' && value !== null) {
      const type = typeof painter.get(name as 'font');
      if (style && /^Canvas(Gradient|Pattern)$/.test(classOf(value))) {
        // It stays in the state until `restore`, since a colour that replaces it may be one that the browser ignores.
        painter.pen.setInk(style, { object: value });
        painter.tainted ||= foreignPatterns.has(value);
        if (foreignPatterns.has(value)) painter.stopHolding('a pattern from another origin');
      } else if (type !== 'boolean') value = type === 'number' ? +value : `${value}`;
      call.args[0] = value;
    }
    if (typeof value === 'string' && fromThePage?.test(value)) painter.stopHolding(`${name} depends on the page`);
    if (name === 'globalCompositeOperation' && ERASING.test(`${value}`)) painter.mayErase = true;
    if (name === 'font' && typeof value === 'string') call.args[0] = painter.inPixels(value);
    return painter.send(call);
  };
}

function roleOf(name: string): Role | undefined {
  if (name === 'setTransform' || name === 'resetTransform') return 'setTransform';
  if (name in TRANSFORMS) return 'transform';
  if (name in PATH_PARTS) return 'path';
  return (['save', 'restore', 'reset', 'beginPath', 'clip'] as const).find((role) => role === name);
}

function forOwner(handle: FlatHandler): (call: Call) => unknown {
  return (call) => {
    const painter = owners.get(call.self as object);
    return painter ? handle(painter, call) : call.run();
  };
}

export class Flat {
  readonly fonts: Fonts;

  constructor(private readonly studio: Studio) {
    this.fonts = new Fonts(studio);
    catchChanges(studio);
    catchColorStops();
    for (const prototype of CLASSES.map(prototypeOf)) {
      if (!prototype) continue;
      for (const name of methodsOf(prototype).filter((method) => !INDEPENDENT.test(method))) {
        catchMethod(prototype, name, forOwner(handlerOf(name)), roleOf(name));
      }
      for (const [name, { set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
        if (!set) continue;
        catchAccessor(prototype, name, 'set', forOwner(setting(name)));
        if (studio.holds) catchAccessor(prototype, name, 'get', forOwner(ask));
      }
    }
  }

  /** Runs a `getContext` for 2D. */
  open(call: Call): unknown {
    const context = call.run() as CanvasRenderingContext2D | null;
    if (context) owners.set(context, new FlatPainter(this.studio, call.self as Canvas, context, this.fonts));
    return context;
  }
}
