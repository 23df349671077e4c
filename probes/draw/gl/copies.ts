// A batch of sprites is uploaded anew on every frame. Finding fresh memory for its copy costs more than the copying,
// so the memory of a call that has been played is used again.
import { Call } from '../call.ts';

export const LEAST_REUSED_BYTES = 2048;
const MOST_SPARE_BYTES = 32 * 2 ** 20;

const { slice, subarray } = Object.getPrototypeOf(Int8Array.prototype) as Int8Array;
/** By their size, which is a power of two. */
const spares = new Map<number, ArrayBuffer[]>();
const ours = new WeakSet<object>();
let spareBytes = 0;

export function copyOf(array: Int8Array, start: number, length: number): Int8Array {
  const bytes = length * array.BYTES_PER_ELEMENT;
  if (bytes < LEAST_REUSED_BYTES) return slice.call(array, start, start + length);
  // Not its `constructor`, which may be a class of the game's.
  const Kind: typeof Int8Array = Reflect.get(globalThis, array[Symbol.toStringTag]);
  const copy = new Kind(memoryFor(bytes), 0, length);
  copy.set(subarray.call(array, start, start + length));
  return copy;
}

/** The same call, after which its copies are spare. */
export function thenReusing(call: Call): Call {
  const run = (): void => {
    call.run();
    for (const value of call.args)
      if (ArrayBuffer.isView(value) && ours.has(value.buffer)) keep(value.buffer as ArrayBuffer);
  };
  return new Call(run, undefined, []);
}

function memoryFor(bytes: number): ArrayBuffer {
  const size = 2 ** Math.ceil(Math.log2(bytes));
  const spare = spares.get(size)?.pop();
  if (spare) spareBytes -= size;
  const memory = spare ?? new ArrayBuffer(size);
  ours.add(memory);
  return memory;
}

function keep(memory: ArrayBuffer): void {
  const size = memory.byteLength;
  if (spareBytes + size > MOST_SPARE_BYTES) return;
  spareBytes += size;
  spares.set(size, [...(spares.get(size) ?? []), memory]);
}
