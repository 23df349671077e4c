/** How long a page that may be stuck is given to answer, when it is only being looked at or let go. */
export const GRACE_MS = 3000;

/** Stops waiting for `work`, with the signal's reason, when it aborts. The work itself goes on. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Undefined if the work fails or takes too long. */
export function orGiveUp<T>(work: Promise<T>, ms = GRACE_MS): Promise<T | undefined> {
  return new Promise((resolve) => {
    const giveUp = (): void => resolve(undefined);
    const timer = setTimeout(giveUp, ms);
    work.then(resolve, giveUp).finally(() => clearTimeout(timer));
  });
}
