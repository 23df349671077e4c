// Calls that the game makes, caught on the browser's prototypes so that they can be run now or later.
// A game makes thousands on each frame, so these are plain functions where the rest of the probe has proxies.
import { apply } from '../natives.ts';

export type Native = (...args: never[]) => unknown;

/** The part that a function of a 2D context plays. Those without one draw, or set something that `restore` undoes. */
export type Role = 'save' | 'restore' | 'reset' | 'beginPath' | 'path' | 'clip' | 'transform' | 'setTransform';

/** What is known of a function, to save looking it up for each call. */
export interface Traits {
  /** How many arguments it needs. */
  readonly arity: number;
  readonly role: Role | undefined;
}

const UNKNOWN: Traits = { arity: 0, role: undefined };

export class Call {
  constructor(
    readonly native: Native,
    readonly self: unknown,
    readonly args: unknown[],
    readonly traits = UNKNOWN,
  ) {}

  run(): unknown {
    return apply(this.native, this.self, this.args);
  }
}

type Handler = (call: Call) => unknown;

function wrapped(native: Native, handle: Handler, role?: Role): Native {
  const traits = { arity: native.length, role };
  const { wrapper } = {
    // A method, so that it is no constructor, like the function it stands for.
    wrapper(this: unknown, ...args: unknown[]): unknown {
      return handle(new Call(native, this, args, traits));
    },
  };
  return Object.defineProperties(wrapper, { name: { value: native.name }, length: { value: traits.arity } });
}

/** Sends calls of a method, its own or inherited, to `handle`. Does nothing where the browser lacks it. */
export function catchMethod(prototype: object | undefined, name: string, handle: Handler, role?: Role): void {
  const native: unknown = prototype && Reflect.get(prototype, name);
  if (typeof native !== 'function') return;
  const value = wrapped(native as Native, handle, role);
  Object.defineProperty(prototype, name, { value, writable: true, enumerable: true, configurable: true });
}

export function catchAccessor(prototype: object | undefined, name: string, half: 'get' | 'set', handle: Handler): void {
  const native = prototype && Object.getOwnPropertyDescriptor(prototype, name)?.[half];
  if (native) Object.defineProperty(prototype, name, { [half]: wrapped(native, handle) });
}

/** Undefined where this realm has no such class: a worker has no elements. */
export function prototypeOf(name: string): object | undefined {
  return Reflect.get(globalThis, name)?.prototype;
}

/** Without WebGL's hundreds of constants, since this is done for every document. */
function membersOf(prototype: object): [string, PropertyDescriptor][] {
  return Object.keys(prototype)
    .filter((name) => name >= 'a')
    .map((name) => [name, Object.getOwnPropertyDescriptor(prototype, name) as PropertyDescriptor]);
}

/** A copy of a prototype's methods and accessors as they are now, which no later patch reaches. */
export function pristine<T extends object>(prototype: T): T {
  const copy = Object.create(prototype);
  for (const [name, member] of membersOf(prototype)) Object.defineProperty(copy, name, member);
  return copy;
}

export function methodsOf(prototype: object): string[] {
  return membersOf(prototype)
    .filter(([, { value }]) => typeof value === 'function')
    .map(([name]) => name);
}

/** Converts arguments as the browser would, but now: an object may give another value later. */
export function toNumbers(args: unknown[], from: number, to: number): void {
  for (let at = from; at < to && at < args.length; at++) {
    if (typeof args[at] !== 'number') args[at] = +(args[at] as number);
  }
}

const { toString: describe } = Object.prototype;

/** The browser's name for an object's class, which holds across realms as `instanceof` does not. */
export function classOf(value: unknown): string {
  return describe.call(value).slice('[object '.length, -1);
}
