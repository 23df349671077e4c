import { apply, whenSettled } from '../natives.ts';
import { wrap } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import type { Timer } from './clock.ts';

/** How long an idle callback is told that it has. */
const IDLE_MS = 4;

// biome-ignore lint/security/noGlobalEval: a timer given as text is evaluated, under the page's own policy
const globalEval = globalThis.eval;

/** Puts everything that schedules a callback on the realm's clock. */
export function pinTimers(realm: Realm): void {
  pinTimeouts(realm);
  pinFrameCallbacks(realm);
  pinScheduler(realm);
}

function pinTimeouts({ clock }: Realm): void {
  const active = new Map<number, Timer>();
  let lastId = 0;

  function start(repeats: boolean, [handler, timeout, ...args]: [TimerHandler, number?, ...unknown[]]): number {
    const id = ++lastId;
    const delay = Math.max((timeout as number) | 0, repeats ? 1 : 0);
    const fire = (): void => {
      if (repeats) active.set(id, clock.after(delay, fire));
      else active.delete(id);
      if (typeof handler === 'function') apply(handler, globalThis, args);
      else globalEval(String(handler));
    };
    active.set(id, clock.after(delay, fire));
    return id;
  }

  function clear(id: unknown): void {
    clock.cancel(active.get(Number(id)));
    active.delete(Number(id));
  }

  // With no arguments, the real function is left to throw its own error.
  wrap(globalThis, 'setTimeout', (real, _, args) => (args.length > 0 ? start(false, args) : real()));
  wrap(globalThis, 'setInterval', (real, _, args) => (args.length > 0 ? start(true, args) : real()));
  wrap(globalThis, 'clearTimeout', (_real, _, [id]) => clear(id));
  wrap(globalThis, 'clearInterval', (_real, _, [id]) => clear(id));
}

function pinFrameCallbacks(realm: Realm): void {
  const { clock, animationFrames, idleCallbacks } = realm;

  wrap(globalThis, 'requestAnimationFrame', (real, _, [callback]) =>
    typeof callback === 'function' ? animationFrames.add(() => callback(realm.frameTime - clock.origin)) : real(),
  );
  wrap(globalThis, 'cancelAnimationFrame', (_real, _, [id]) => animationFrames.cancel(id));
  for (const name of ['RequestAnimationFrame', 'CancelAnimationFrame']) {
    const standard = Reflect.get(
      globalThis,
      name.replace(/^./, (first) => first.toLowerCase()),
    );
    if (`webkit${name}` in globalThis) Reflect.set(globalThis, `webkit${name}`, standard);
  }

  wrap(globalThis, 'requestIdleCallback', (real, _, [callback]) => {
    if (typeof callback !== 'function') return real();
    return idleCallbacks.add(() => {
      const end = clock.time + IDLE_MS;
      callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - clock.read()) });
    });
  });
  wrap(globalThis, 'cancelIdleCallback', (_real, _, [id]) => idleCallbacks.cancel(id));
}

interface Scheduler {
  postTask(task: () => unknown, options?: { delay?: number }): Promise<unknown>;
  yield(): Promise<void>;
}

function pinScheduler({ clock, holds }: Realm): void {
  wrap(AbortSignal, 'timeout', (real, _, [ms]) => {
    if (!(ms >= 0)) return real();
    const controller = new AbortController();
    clock.after(ms, () => controller.abort(new DOMException('signal timed out', 'TimeoutError')));
    return controller.signal;
  });

  const scheduler: Scheduler | undefined = Reflect.get(globalThis, 'Scheduler')?.prototype;
  wrap(scheduler, 'yield', (real) => holds.inOrder(real(), 'a yield'));
  wrap(scheduler, 'postTask', (real, _, [task, options]) => {
    if (typeof task !== 'function') return real();
    // The real scheduler still decides about priorities and abort signals. Time holds until it has.
    const post = (): Promise<unknown> => {
      const started = holds.block('a scheduled task');
      const run = (): unknown => {
        started();
        return task();
      };
      const result = real([run, { ...options, delay: 0 }]);
      return new Promise((resolve, reject) =>
        whenSettled(result, resolve, (error) => {
          started();
          reject(error);
        }),
      );
    };
    const delay = options?.delay ?? 0;
    return delay > 0 ? new Promise((resolve) => clock.after(delay, () => resolve(post()))) : post();
  });
}
