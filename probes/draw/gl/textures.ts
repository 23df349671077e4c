// The calls that fill a texture. Plain data is always uploaded; what comes from a canvas or a framebuffer is a draw.
import { classOf } from '../call.ts';
import { observed } from '../canvases.ts';
import { painters } from '../painter.ts';
import { Draw } from '../queue.ts';
import { Paint } from '../surface.ts';
import * as GL from './constants.ts';
import type { GlHandler } from './painter.ts';
import type { Store } from './targets.ts';

function uncounted(draw: Draw): Draw {
  draw.counted = false;
  return draw;
}

/** The arguments of `texImage2D` and `texSubImage2D` in which the size is left to the source. */
const SHORT_FORMS: Record<string, number> = { texImage2D: 6, texSubImage2D: 7 };

function sizeOf(name: string, args: unknown[]): unknown[] {
  if (args.length !== SHORT_FORMS[name]) return name.includes('Sub') ? args.slice(4, 6) : args.slice(3, 5);
  const { naturalWidth, naturalHeight, width, height } = (args.at(-1) ?? {}) as Partial<HTMLImageElement>;
  // An image's own size and its element's may differ, and which counts depends on its format.
  const isPlain = (naturalWidth ?? width) === width && (naturalHeight ?? height) === height;
  return isPlain ? [width, height] : [];
}

function redefine(texture: Store | undefined, name: string, args: unknown[]): void {
  if (!texture || name.includes('Sub')) return;
  const [width, height] = sizeOf(name, args);
  const format = args.slice(args.length === SHORT_FORMS[name] ? 3 : 6, -1).filter((value) => typeof value === 'number');
  if (args[1] === 0) texture.define(width, height, [args[2], format]);
  else texture.mipmapped = false;
}

const upload: GlHandler = (painter, call, signature) => {
  const { args } = call;
  const { name } = signature;
  const texture = painter.state.texture(args[0]);
  const last = args.length - 1;
  const given = args[last];
  if (typeof given !== 'object' || given === null || ArrayBuffer.isView(given) || classOf(given) === 'ImageData') {
    painter.send(call, signature);
    redefine(texture, name, args);
    return;
  }

  const source = painters.get(given);
  if (source) source.uploaded = source.lettering?.copy();
  const [width, height] = sizeOf(name, args);
  const summary = `${name} ${args.slice(1, last)} ${source?.width}x${source?.height}`;
  const isRepeat = texture?.upload === summary;
  const mayWait = source && !source.tainted && source.width > 0 && source.height > 0 && source.readable() === given;
  if (texture && mayWait && painter.mayHold && args[1] === 0 && name.endsWith('2D') && signature.accepts(args)) {
    const surface = texture.surface(args[0] as number);
    const isAll = width === texture.width && height === texture.height;
    const replaces = isRepeat && isAll && (name === 'texImage2D' || (args[2] === 0 && args[3] === 0));
    const paint = Paint.replacing(replaces ? [surface] : [], replaces ? [] : [surface], [source.picture]);
    // The first of its kind may allocate the texture, or raise an error.
    painter.queue.hold(painter.upload(source, call, isRepeat ? paint : paint.keep()));
  } else {
    painter.queue.flush('texture from an image');
    args[last] = observed(given, 'canvas as a texture');
    painter.sendNow(call, signature);
  }
  if (!isRepeat) redefine(texture, name, args);
  if (texture && source) texture.upload = summary;
};

const copy: GlHandler = (painter, call, signature) => {
  const { state, showing } = painter;
  const [target, level, x, y, fromX, fromY, width, height] = call.args as number[];
  const texture = state.texture(target);
  if (showing.readsBlank) {
    painter.queue.flush(signature.name);
    showing.readBlank(call);
  } else if (texture && level === 0 && signature.name === 'copyTexSubImage2D') {
    const { store } = state.readTarget.attachments.get(GL.COLOR_ATTACHMENT0) ?? {};
    const isAll = width === texture.width && height === texture.height && !x && !y && !fromX && !fromY;
    const fits = store && store !== texture && store.width >= texture.width && store.height >= texture.height;
    const kind = `copy ${target} ${texture.shape} from ${state.readTarget.shape}`;
    const replaces = isAll && fits && painter.mayHold && painter.succeeds(kind, call, signature);
    if (isAll && fits && replaces === undefined) return;
    const surfaces = [texture.surface(target as number)];
    const read = state.readTarget.surfaces(GL.ALL_BITS);
    painter.draw(call, signature, () =>
      uncounted(
        new Draw(call, replaces ? Paint.replacing(surfaces, [], read) : Paint.replacing([], surfaces, read).keep()),
      ),
    );
  } else {
    const read = state.readTarget.surfaces(GL.ALL_BITS);
    painter.draw(call, signature, () => uncounted(new Draw(call, Paint.replacing([], [], read).keep())));
  }
  if (signature.name === 'copyTexImage2D' && level === 0) texture?.define(call.args[5], call.args[6], [x]);
};

const generateMipmap: GlHandler = (painter, call, signature) => {
  const texture = painter.state.texture(call.args[0]);
  if (!texture) {
    painter.send(call, signature);
    return;
  }
  const { mipmaps, surfaces, mipmapped, ownsLevels } = texture;
  painter.draw(call, signature, () => {
    // The first time allocates the levels.
    const isRepeat = mipmapped && !ownsLevels;
    const paint = isRepeat ? Paint.replacing([mipmaps], [], surfaces) : Paint.replacing([], [mipmaps], surfaces).keep();
    return uncounted(new Draw(call, paint));
  });
  texture.mipmapped = true;
};

export const TEXTURES: Record<string, GlHandler> = {
  texImage2D: upload,
  texImage3D: upload,
  texSubImage2D: upload,
  texSubImage3D: upload,
  compressedTexImage2D: upload,
  compressedTexImage3D: upload,
  copyTexImage2D: copy,
  copyTexSubImage2D: copy,
  copyTexSubImage3D: copy,
  generateMipmap,
};
