/**
 * Hands over each object on which `key` is first assigned. A bundled engine sets no global, but its constructor sets
 * fields whose names no minifier touches. The object ends up with the plain property that it would have had.
 */
export function onAssigned<T>(key: string, found: (owner: T) => void): void {
  Object.defineProperty(Object.prototype, key, {
    configurable: true,
    get: () => undefined,
    set(value) {
      Reflect.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      found(this);
    },
  });
}

/** Games hang what they like on engines' objects, so a field that should be text may be anything. */
export const textOrNothing = (value: unknown): string | undefined =>
  typeof value === 'string' && value.length > 0 ? value : undefined;
