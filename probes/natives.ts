// The browser's own functions, taken before the probe patches them and before the game can.
// Globals themselves (`Promise`, `Map`, `Node`…) are safe to use anywhere: build.js binds them for the whole bundle.

export const realNow: () => number = performance.now.bind(performance);
export const realDateNow: () => number = Date.now;
export const realSetTimeout: (callback: () => void, ms: number) => number = setTimeout.bind(globalThis);
export const realClearTimeout: (id: number | undefined) => void = clearTimeout.bind(globalThis);
export const realQueueMicrotask: (callback: () => void) => void = queueMicrotask.bind(globalThis);
export const realClone: <T>(value: T) => T = structuredClone.bind(globalThis);
const realRequestFrame: (callback: () => void) => number = requestAnimationFrame.bind(globalThis);
export const { stringify, parse } = JSON;
export const { apply, construct } = Reflect;

const { addEventListener, dispatchEvent } = EventTarget.prototype;
const { postMessage } = MessagePort.prototype;
const { then } = Promise.prototype;

const lasting: (() => void)[] = [];

/** Listens in the capture phase, so as to be ahead of the game's listeners. */
export function listen<E extends Event = Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
  const add = (): void => apply(addEventListener, target, [type, listener, true]);
  if (target === globalThis || target === globalThis.document) lasting[lasting.length] = add;
  add();
}

/** Puts back the listeners of the window and the document, which `document.open` removes. */
export function listenAgain(): void {
  for (const add of lasting) add();
}

export function dispatch(target: EventTarget, event: Event): void {
  apply(dispatchEvent, target, [event]);
}

export function send(port: MessagePort, message: unknown): void {
  apply(postMessage, port, [message]);
}

export function whenSettled<T>(
  promise: Promise<T>,
  fulfilled: (value: T) => void,
  rejected: (error: unknown) => void,
): void {
  apply(then, promise, [fulfilled, rejected]);
}

const channel = new MessageChannel();
const hoppers: (() => void)[] = [];
channel.port1.onmessage = () => hoppers.shift()?.();

/** Resolves in a later task. Unlike `await`, it comes after every promise job and every message posted before it. */
export function hop(): Promise<void> {
  return new Promise((resolve) => {
    hoppers[hoppers.length] = resolve;
    send(channel.port2, 0);
  });
}

type PostTask = (task: () => void, options: { priority: 'background' }) => Promise<void>;
const scheduler: { postTask: PostTask } | undefined = Reflect.get(globalThis, 'scheduler');
const postTask = scheduler?.postTask.bind(scheduler);
const LAST_IN_LINE = { priority: 'background' } as const;
/** In case the browser never runs out of tasks. */
const LONGEST_LULL_WAIT_MS = 1000;

const lullWaiters = new Set<() => void>();
let lullTimer: number | undefined;

/** One timer for all waits, since there is one on every frame. It ends those that were there when it was set. */
function watchLulls(): void {
  const waiting = [...lullWaiters];
  lullTimer = realSetTimeout(() => {
    lullTimer = undefined;
    for (const waiter of waiting) waiter();
    if (lullWaiters.size > 0) watchLulls();
  }, LONGEST_LULL_WAIT_MS);
}

/**
 * Calls back once the browser has no other task to run. Its own chains of tasks, such as that of an `import()` of
 * loaded modules, have ended by then; a hop may overtake them.
 */
export function atLull(callback: () => void): void {
  if (!postTask) return void hop().then(callback);
  const waiter = (): void => void (lullWaiters.delete(waiter) && callback());
  lullWaiters.add(waiter);
  if (lullTimer === undefined) watchLulls();
  void postTask(waiter, LAST_IN_LINE);
}

export function realSleep(ms: number): Promise<void> {
  return new Promise((resolve) => realSetTimeout(resolve, ms));
}

/** A browser does not render a document that nobody can see, such as a hidden cross-origin iframe. */
const UNRENDERED_MS = 1000;

/** Resolves once the browser itself has rendered a frame. */
export async function realFrame(): Promise<void> {
  await new Promise<void>((resolve) => {
    const timer = realSetTimeout(resolve, UNRENDERED_MS);
    realRequestFrame(() => {
      realClearTimeout(timer);
      resolve();
    });
  });
  await hop();
}

/** More than the longest chain of promises that a game's callback is likely to start. */
const PROMISE_JOBS = 200;

/** Resolves after the promise jobs that are on their way, within this same task. */
export async function promiseJobs(): Promise<void> {
  for (let job = 0; job < PROMISE_JOBS; job++) await undefined;
}
