import { missingKey } from '../predicates/values.ts';

/** Keys that the language itself tries on any object. */
const PROBED = new Set(['then', 'toJSON']);

const views = new WeakMap<object, object>();
const originals = new WeakMap<object, object>();

/** The game's own object behind a strict view, or the value itself. */
export function unwrap(value: unknown): unknown {
  return originals.get(value as object) ?? value;
}

/** A view of data in which reading a missing key throws, at any depth, so that a slip is never read as `undefined`. */
export function strict(value: unknown, name: string): unknown {
  const isData = Array.isArray(value) || Object.prototype.toString.call(value) === '[object Object]';
  if (!isData) return value;
  const data = value as Record<string | symbol, unknown>;
  const known = views.get(data);
  if (known) return known;

  // The target is a stand-in, because a proxy may not wrap the fields of a frozen one.
  const view = new Proxy(Array.isArray(data) ? [] : {}, {
    get(_, key) {
      const field = data[key];
      if (typeof key === 'symbol') return field;
      if (field === undefined && !(key in data) && !PROBED.has(key)) throw missingKey(name, key, data);
      // An array's methods go through the view, so that the items that they pass on are strict too.
      if (typeof field === 'function') return Array.isArray(data) ? field : field.bind(data);
      return strict(field, `${name}.${key}`);
    },
    set: (_, key, field) => Reflect.set(data, key, unwrap(field)),
    deleteProperty: (_, key) => Reflect.deleteProperty(data, key),
    has: (_, key) => key in data,
    ownKeys: () => Reflect.ownKeys(data),
    getPrototypeOf: () => Reflect.getPrototypeOf(data),
    getOwnPropertyDescriptor(standIn, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(data, key);
      if (Array.isArray(standIn) && key === 'length') return { ...descriptor, writable: true };
      return descriptor && { ...descriptor, configurable: true };
    },
  });
  views.set(data, view);
  originals.set(view, data);
  return view;
}
