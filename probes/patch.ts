// Ways to change a built-in that keep its name, length, attributes and errors. A missing built-in is left missing.
import { apply, construct } from './natives.ts';

const { defineProperty, getOwnPropertyDescriptor } = Object;

// biome-ignore lint/complexity/noBannedTypes: any function at all, whatever it takes
type AnyFunction = Function;
type Method<Owner, Key extends keyof Owner> =
  NonNullable<Owner[Key]> extends (...args: infer A) => infer R ? { args: A; result: R } : never;

/** Puts `around` in a method's place. `real()` calls the original, with the same arguments unless given others. */
export function wrap<Owner extends object, Key extends keyof Owner>(
  owner: Owner | undefined,
  key: Key,
  around: (
    real: (args?: unknown[]) => Method<Owner, Key>['result'],
    self: Owner,
    args: Method<Owner, Key>['args'],
  ) => Method<Owner, Key>['result'],
): void {
  const original = owner?.[key] as AnyFunction | undefined;
  if (!owner || typeof original !== 'function') return;
  owner[key] = new Proxy(original, {
    apply: (target, self, args) =>
      around((others = args) => apply(target, self, others), self, args as Method<Owner, Key>['args']),
  }) as Owner[Key];
}

export function wrapGetter<Owner extends object, Key extends keyof Owner>(
  owner: Owner | undefined,
  key: Key,
  get: (real: Owner[Key], self: Owner) => Owner[Key],
): void {
  const original = owner && getOwnPropertyDescriptor(owner, key)?.get;
  if (!original) return;
  defineProperty(owner, key, { get: new Proxy(original, { apply: (real, self) => get(apply(real, self, []), self) }) });
}

export function wrapSetter<Owner extends object, Key extends keyof Owner>(
  owner: Owner | undefined,
  key: Key,
  set: (real: (value: Owner[Key]) => void, self: Owner, value: Owner[Key]) => void,
): void {
  const original = owner && getOwnPropertyDescriptor(owner, key)?.set;
  if (!original) return;
  defineProperty(owner, key, {
    set: new Proxy(original, {
      apply: (real, self, [value]) => set((other) => apply(real, self, [other]), self, value),
    }),
  });
}

type Constructor<Name extends keyof typeof globalThis> = (typeof globalThis)[Name] extends new (
  ...args: infer A
) => infer R
  ? { args: A; instance: R }
  : never;

/** Puts `around` in the place of `new Name(…)`. Subclasses and `instanceof` keep working. */
export function wrapConstructor<Name extends keyof typeof globalThis>(
  name: Name,
  around: (
    real: (args?: unknown[]) => Constructor<Name>['instance'],
    args: Constructor<Name>['args'],
  ) => Constructor<Name>['instance'],
  traps: ProxyHandler<AnyFunction> = {},
): void {
  const original = globalThis[name] as AnyFunction | undefined;
  if (!original) return;
  const patched = new Proxy(original, {
    ...traps,
    construct: (target, args, subclass) =>
      around((others = args) => construct(target, others, subclass), args as Constructor<Name>['args']) as object,
  });
  defineProperty(globalThis, name, { value: patched });
  // `Image` and `Audio` borrow the prototypes of elements.
  if (original.prototype.constructor === original)
    defineProperty(original.prototype, 'constructor', { value: patched });
}
