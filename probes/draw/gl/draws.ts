// The calls that change a framebuffer, and what each reads and replaces.
import { Call } from '../call.ts';
import { Draw } from '../queue.ts';
import { Paint, type Surface } from '../surface.ts';
import type { Signature } from './arguments.ts';
import * as GL from './constants.ts';
import type { GlHandler, GlPainter } from './painter.ts';
import type { GlState } from './state.ts';
import { bitOf, type Store } from './targets.ts';

/** Counts a draw, and settles what the canvas is owed first. */
function begin(painter: GlPainter, bits: number, replaced = 0): void {
  painter.studio.stats.calls++;
  if (painter.state.drawTarget !== painter.state.screen) return;
  painter.hasDrawn = true;
  painter.showing.beforeDraw(bits, replaced);
}

function paintOf(state: GlState, bits: number): Paint {
  const paint = Paint.over(state.drawTarget.surfaces(bits));
  for (const { target, unit } of state.program?.samplers ?? []) {
    const texture = state.texture(target, unit);
    if (texture) sample(paint, texture);
    else for (const deleted of state.lingering) sample(paint, deleted);
  }
  return paint;
}

function sample(paint: Paint, texture: Store): void {
  for (const surface of texture.surfaces) paint.reads(surface);
  paint.reads(texture.mipmaps);
}

/** `countAt` is the argument that says how much to draw. */
function primitives(countAt: number): GlHandler {
  return (painter, call, signature) => {
    const { state } = painter;
    const bits = state.drawnBits;
    begin(painter, bits);
    painter.draw(call, signature, () => {
      const draw = new Draw(call, paintOf(state, bits));
      // A plainly wrong draw is kept for the error that it raises.
      const mode = call.args[0] as number;
      const isWrong = !state.program || !(mode >= 0 && mode <= 6) || (call.args.at(countAt) as number) < 0;
      if (isWrong || state.drawTarget.attachments.size === 0) draw.paint.keep();
      if (painter.readsErrors)
        draw.instead = () => new Call(call.native, call.self, Object.assign([...call.args], { [countAt]: 0 })).run();
      return draw;
    });
  };
}

interface Fill {
  bits: number;
  /** The buffers of which it sets every pixel, if it succeeds. */
  whole: number;
  /** The one colour attachment that it fills, if not all. */
  only?: number;
  /** With the framebuffer's shape, decides whether it succeeds. */
  kind: string;
  read?: Surface[];
}

function fill(painter: GlPainter, call: Call, signature: Signature, { bits, whole, only, kind, read }: Fill): void {
  const { drawTarget, unclipped, screen } = painter.state;
  const replaces = (point: number): boolean => unclipped && (whole & bitOf(point)) !== 0 && drawTarget.isWhole(point);
  const replacedBits = unclipped
    ? whole & (screen.isWhole(GL.COLOR_ATTACHMENT0) ? GL.ALL_BITS : ~GL.COLOR_BUFFER_BIT)
    : 0;
  // The canvas's own framebuffer is always complete, so there a plain clear needs no trial.
  const isSure = drawTarget === screen && kind === 'clear';
  begin(painter, bits, isSure ? replacedBits : 0);
  const succeeds = isSure || (painter.mayHold && painter.succeeds(`${kind} ${drawTarget.shape}`, call, signature));
  if (succeeds === undefined) return;
  painter.draw(call, signature, () => {
    const replaced: Surface[] = [];
    const touched: Surface[] = [];
    for (const [point, { surface }] of drawTarget.attachments) {
      if (!(bits & bitOf(point)) || (only && point !== only)) continue;
      (succeeds && replaces(point) ? replaced : touched).push(surface);
    }
    const paint = Paint.replacing(replaced, touched, read);
    return new Draw(call, succeeds ? paint : paint.keep());
  });
}

const clear: GlHandler = (painter, call, signature) => {
  const bits = Number(call.args[0]);
  if (call.args.length === 0 || bits & ~GL.ALL_BITS) return painter.send(call, signature);
  return fill(painter, call, signature, { bits, whole: bits & painter.state.unmaskedBits, kind: 'clear' });
};

const BUFFER_BITS: Record<number, number> = {
  [GL.COLOR]: GL.COLOR_BUFFER_BIT,
  [GL.DEPTH]: GL.DEPTH_BUFFER_BIT,
  [GL.STENCIL]: GL.STENCIL_BUFFER_BIT,
  [GL.DEPTH_STENCIL]: GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT,
};

const clearBuffer: GlHandler = (painter, call, signature) => {
  const [buffer, index, values, offset = 0] = call.args as [number, number, ArrayLike<number>?, number?];
  const bits = BUFFER_BITS[buffer] ?? 0;
  const only = buffer === GL.COLOR ? GL.COLOR_ATTACHMENT0 + index : undefined;
  const given = Math.min(4, (values?.length ?? 0) - offset);
  const kind = `${signature.name} ${buffer} ${index} ${typeof values === 'object' && given}`;
  fill(painter, call, signature, { bits, whole: bits & painter.state.unmaskedBits, only, kind });
};

/**
 * Software WebGL folds a blit into the draws around it if they reach the GPU together, and then copies too much.
 * Whether they do depends on timing, so a fence on each side keeps them apart.
 */
function fenced(gl: WebGL2RenderingContext, { native, self, args }: Call): Call {
  const fence = (): void => gl.deleteSync(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
  const blit = (...given: unknown[]): void => {
    fence();
    new Call(native, self, given).run();
    fence();
  };
  return new Call(blit, self, args);
}

const blitFramebuffer: GlHandler = (painter, given, signature) => {
  const call = fenced(painter.gl, given);
  const { state, showing } = painter;
  const { readTarget, drawTarget } = state;
  const [x0, y0, x1, y1, left, bottom, right, top, bits] = call.args as Nine<number>;
  if (showing.readsBlank && drawTarget !== state.screen) {
    painter.queue.flush('blitFramebuffer');
    showing.readBlank(call);
    return;
  }
  // Only a copy of all of one framebuffer onto all of another, as when multisampling is resolved, replaces anything.
  const { width, height } = readTarget.attachments.values().next().value?.store ?? {};
  const isAll = x0 === 0 && y0 === 0 && x1 === width && y1 === height && drawTarget.within(left, bottom, right, top);
  let whole = 0;
  for (const point of [GL.COLOR_ATTACHMENT0, GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT]) {
    if (isAll && readTarget.attachments.has(point)) whole |= bits & bitOf(point);
  }
  if (!readTarget.readsFirstBuffer) whole &= ~GL.COLOR_BUFFER_BIT;
  const read = readTarget.surfaces(bits & GL.ALL_BITS);
  const isOntoItself = read.some((surface) => drawTarget.surfaces(GL.ALL_BITS).includes(surface));
  const kind = `blit ${isAll ? call.args : call.args.slice(8)} ${isOntoItself} ${readTarget.shape} to`;
  fill(painter, call, signature, { bits, whole: whole & state.unmaskedBits, kind, read });
};

type Nine<T> = [T, T, T, T, T, T, T, T, T];

export const DRAWS: Record<string, GlHandler> = {
  drawArrays: primitives(2),
  drawArraysInstanced: primitives(2),
  drawElements: primitives(1),
  drawElementsInstanced: primitives(1),
  drawRangeElements: primitives(3),
  multiDrawArrays: primitives(-1),
  multiDrawArraysInstanced: primitives(-1),
  multiDrawElements: primitives(-1),
  multiDrawElementsInstanced: primitives(-1),
  drawArraysInstancedBaseInstance: primitives(2),
  drawElementsInstancedBaseVertexBaseInstance: primitives(1),
  multiDrawArraysInstancedBaseInstance: primitives(-1),
  multiDrawElementsInstancedBaseVertexBaseInstance: primitives(-1),
  clear,
  clearBufferfv: clearBuffer,
  clearBufferiv: clearBuffer,
  clearBufferuiv: clearBuffer,
  clearBufferfi: clearBuffer,
  blitFramebuffer,
};
