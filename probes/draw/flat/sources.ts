// What a held 2D draw reads besides its arguments: images, paths, gradients, patterns and fonts.
// Each can change after the call, so whatever is held is played before it does.
import { realClone } from '../../natives.ts';
import { type Call, catchAccessor, catchMethod, classOf, methodsOf, prototypeOf } from '../call.ts';
import { scratch } from '../scratch.ts';
import type { Studio } from '../studio.ts';

/** An image whose pixels stay as they are while draws of it wait. */
export class Still {
  private opaque: boolean | undefined;

  constructor(
    readonly image: CanvasImageSource,
    readonly width: number,
    readonly height: number,
  ) {}

  /** Reads every pixel, once. */
  get isOpaque(): boolean {
    if (this.opaque === undefined) {
      const context = scratch(this.width, this.height);
      context.drawImage(this.image, 0, 0);
      const { data } = context.getImageData(0, 0, this.width, this.height);
      let at = 3;
      while (data[at] === 255) at += 4;
      this.opaque = at > data.length;
    }
    return this.opaque;
  }
}

/** Null for an image from another origin. */
const stills = new WeakMap<object, Still | null>();
const lent = new WeakSet<object>();

/** Says that a held draw reads this object. */
export function lend(object: object | undefined): void {
  if (object) lent.add(object);
}

/** Undefined for a source that must be drawn at once: video, another origin's image, one that has not loaded. */
export function stillOf(source: object): Still | undefined {
  const known = stills.get(source);
  // A closed bitmap has no width.
  if (known !== undefined)
    return known && (known.image === source || (source as ImageBitmap).width) ? known : undefined;
  const kind = classOf(source);
  let still: Still | null;
  if (kind === 'ImageBitmap' && source instanceof ImageBitmap && source.width > 0) {
    // The game may close it, or send it away.
    still = isForeign(source) ? null : new Still(realClone(source), source.width, source.height);
  } else if (kind === 'HTMLImageElement' && source instanceof HTMLImageElement && isSettled(source)) {
    still = isForeign(source) ? null : new Still(source, source.naturalWidth, source.naturalHeight);
    lend(source);
  } else return undefined;
  stills.set(source, still);
  return still ?? undefined;
}

/** An image with several sources may pick another when the page is resized. */
function isSettled(image: HTMLImageElement): boolean {
  const hasChoice = image.srcset !== '' || image.parentElement?.localName === 'picture';
  return image.complete && image.naturalWidth > 0 && image.naturalHeight > 0 && !hasChoice;
}

/** Whether drawing it makes a canvas unreadable. */
export function isForeign(source: unknown): boolean {
  const context = scratch(1, 1);
  try {
    context.fillStyle = context.createPattern(source as CanvasImageSource, null) ?? '';
    context.getImageData(0, 0, 1, 1);
    return false;
  } catch (error) {
    return (error as Error).name === 'SecurityError';
  }
}

export function catchChanges(studio: Studio): void {
  const changing = (reason: string) => (call: Call) => {
    if (lent.delete(call.self as object)) studio.flush(reason);
    stills.delete(call.self as object);
    return call.run();
  };

  const image = prototypeOf('HTMLImageElement');
  const imageChanging = changing('image changed after use');
  for (const name of ['src', 'srcset', 'crossOrigin', 'width', 'height'])
    catchAccessor(image, name, 'set', imageChanging);
  for (const name of ['setAttribute', 'removeAttribute']) catchMethod(image, name, imageChanging);

  for (const name of ['Path2D', 'CanvasGradient', 'CanvasPattern']) {
    const prototype = prototypeOf(name) ?? {};
    for (const method of methodsOf(prototype)) catchMethod(prototype, method, changing(`${name} changed after use`));
  }
}
