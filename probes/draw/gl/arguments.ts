// A call may wait only if it will not throw, and only with its own copy of every array.
import { realClone } from '../../natives.ts';
import { classOf } from '../call.ts';
import { copyOf } from './copies.ts';

/** A bigger copy costs more than the frame that it would save. */
const MAX_COPY_BYTES = 8 * 2 ** 20;

const PRIMITIVES: Record<string, number> = { number: 1, boolean: 2, undefined: 3, string: 4 };
const NULL = 5;
const OTHER = 6;
const KNOWN = /^(WebGL\w+|\w*Array|ArrayBuffer|ImageData|HTMLCanvasElement|OffscreenCanvas)$/;
const DATA = /Array$|^ArrayBuffer$|^ImageData$/;
const classes = new Map<unknown, number>();

function typeOf(value: unknown): number {
  if (typeof value === 'number') return 1;
  if (typeof value !== 'object') return PRIMITIVES[typeof value] ?? OTHER;
  if (value === null) return NULL;
  const prototype = Object.getPrototypeOf(value);
  let type = classes.get(prototype);
  if (type === undefined) {
    type = KNOWN.test(classOf(value)) ? OTHER + 1 + classes.size : OTHER;
    classes.set(prototype, type);
  }
  return type;
}

/**
 * The arguments of one function. Whether WebGL throws depends on their types alone, so a list of types that the
 * browser has taken once is safe from then on.
 */
export class Signature {
  /** For each list of types that was taken, the places of the arguments that have to be copied. */
  private readonly accepted = new Map<number, number[]>();
  private latest = 0;
  private latestPlaces: number[] | undefined;
  /** How far after an array its offset comes, and then its length. WebGL 1 has neither. */
  private readonly offsetAfter: number;

  constructor(
    readonly name: string,
    version: 1 | 2,
  ) {
    const takesRange = version === 2 && /^(buffer(Sub)?Data|uniform.*v|(compressedT|t)ex(Sub)?Image.D)$/.test(name);
    this.offsetAfter = takesRange ? (name === 'bufferData' ? 2 : 1) : 0;
  }

  /** Says that the browser took these arguments. */
  learn(args: unknown[]): void {
    const types = hashOfTypes(args);
    if (Number.isNaN(types) || this.placesFor(types)) return;
    const isData = (value: unknown): boolean => Object(value) === value && DATA.test(classOf(value));
    this.accepted.set(
      types,
      [...args.keys()].filter((at) => isData(args[at])),
    );
  }

  accepts(args: unknown[]): boolean {
    return this.placesFor(hashOfTypes(args)) !== undefined;
  }

  /** Swaps arrays for copies. Gives the bytes copied, or undefined if the call had better be made now. */
  copy(args: unknown[]): number | undefined {
    const places = this.placesFor(hashOfTypes(args));
    if (!places) return undefined;
    let bytes = 0;
    for (const at of places) {
      const value = args[at] as object;
      if (ArrayBuffer.isView(value)) {
        const copied = this.copyRange(args, at, value as Int8Array);
        if (copied === undefined) return undefined;
        bytes += copied;
      } else if (Array.isArray(value)) {
        args[at] = value.slice();
        bytes += value.length * 8;
      } else {
        const { byteLength } = 'data' in value ? (value as ImageData).data : (value as ArrayBuffer);
        if (byteLength === 0 || byteLength > MAX_COPY_BYTES) return undefined;
        args[at] = realClone(value);
        bytes += byteLength;
      }
    }
    return bytes;
  }

  private placesFor(types: number): number[] | undefined {
    if (types !== this.latest || !this.latestPlaces) {
      this.latest = types;
      this.latestPlaces = this.accepted.get(types);
    }
    return this.latestPlaces;
  }

  /** Compiled games pass their whole heap with an offset: only the part that is read is copied. */
  private copyRange(args: unknown[], at: number, array: Int8Array): number | undefined {
    const offsetAt = at + this.offsetAfter;
    const ranged = offsetAt > at && offsetAt < args.length;
    const start = ranged ? Number(args[offsetAt] ?? 0) : 0;
    const length = (ranged && this.name[0] !== 't' && Number(args[offsetAt + 1])) || array.length - start;
    const bytes = length * array.BYTES_PER_ELEMENT;
    const fits = Number.isInteger(start) && start >= 0 && length >= 1 && start + length <= array.length;
    if (!fits || bytes > MAX_COPY_BYTES) return undefined;
    args[at] = copyOf(array, start, length);
    if (ranged) args[offsetAt] = 0;
    return bytes;
  }
}

/** NaN if some argument is of a kind that cannot wait. */
function hashOfTypes(args: unknown[]): number {
  let hash = 0;
  for (const value of args) {
    const type = typeOf(value);
    if (type === OTHER) return Number.NaN;
    hash = (Math.imul(hash, 131) + type) | 0;
  }
  return hash;
}
