/** Uses what the game answered: at once, or if it is a promise, when that has been kept. */
export function onceAnswered<T>(answer: unknown, use: (answer: unknown) => T): T | Promise<T> {
  const isPromise = typeof (answer as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
  return isPromise ? (async () => use(await answer))() : use(answer);
}
