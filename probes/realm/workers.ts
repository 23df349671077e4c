import { dispatch, listen, parse, stringify } from '../natives.ts';
import { wrap, wrapConstructor } from '../patch.ts';
import { errorNote, placeOf } from './errors.ts';
import { Follower, lead } from './follower.ts';
import { intercepted, MARK, type Up } from './line.ts';
import type { Realm, RealmStart } from './realm.ts';
import { reportUnusable } from './unusable.ts';

/** A worker's name is all that it can read before its first script, so its start travels there. */
const NAME_SEPARATOR = '\u001f';
const TASKS_FOR_A_PORT = 3;

export function splitWorkerName(full: string): { name: string; start: RealmStart } | undefined {
  const at = full.lastIndexOf(NAME_SEPARATOR);
  return at < 0 ? undefined : { name: full.slice(0, at), start: parse(full.slice(at + 1)) };
}

function contains(value: unknown, test: (value: object) => boolean, depth = 3): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (test(value)) return true;
  const isPlain = Array.isArray(value) ? value.length <= 32 : Object.getPrototypeOf(value) === Object.prototype;
  return depth > 0 && isPlain && Object.values(value).some((field) => contains(field, test, depth - 1));
}

function isSharedMemory(value: object): boolean {
  const buffer = ArrayBuffer.isView(value) || value instanceof WebAssembly.Memory ? value.buffer : value;
  return Object.prototype.toString.call(buffer) === '[object SharedArrayBuffer]';
}

/** Keeps a realm's dedicated workers in step with it. What they post is delivered once they have all come to rest. */
export function leadWorkers(realm: Realm): void {
  const { postMessage } = Worker.prototype;
  const followers = new Set<Follower>();
  const followerOf = new WeakMap<Worker, Follower>();
  /** Those that were posted to since they were last asked, in that order; and those that can be reached by a port. */
  const stirred = new Set<Follower>();
  const ported = new Set<Follower>();
  /** Deliveries that wait for the others, by worker in the order of asking. */
  const inboxes = new Map<Follower, (() => void)[]>();
  let made = 0;

  function inspect(follower: Follower, data: unknown, ports: readonly unknown[]): void {
    if (ports.some((port) => port instanceof MessagePort)) ported.add(follower);
    if (!contains(data, isSharedMemory)) return;
    realm.leak('threads', 'workers share memory, and run on real time');
    follower.free();
    follower.release();
  }

  function drop(follower: Follower | undefined): void {
    if (!follower) return;
    for (const list of [followers, stirred, ported]) list.delete(follower);
    follower.release();
  }

  function hear(worker: Worker, follower: Follower, event: MessageEvent): void {
    if (!event.isTrusted) return;
    const ours = intercepted<Up>(event);
    if (ours?.kind === 'gone') drop(follower);
    else if (ours) follower.receive(ours);
    if (ours) return;
    inspect(follower, event.data, event.ports);
    if (follower.isFree || realm.config.clock === 'real') return;
    event.stopImmediatePropagation();
    const copy = new MessageEvent('message', { data: event.data, ports: [...event.ports] });
    const inbox = inboxes.get(follower) ?? [];
    inbox.push(() => dispatch(worker, copy));
    inboxes.set(follower, inbox);
  }

  /** A worker reports its own errors, unless its script did not load or parse: then its probe never ran. */
  function hearError(url: string | URL, follower: Follower, event: Event): void {
    realm.askNode();
    if (!event.isTrusted) return;
    if (!(event instanceof ErrorEvent)) reportUnusable(realm, url, 'script');
    else if (follower.hasSpoken || !event.message.includes('SyntaxError')) return;
    else realm.uplink.post(errorNote('uncaught', event.message.replace(/^Uncaught /, ''), placeOf(event)));
    drop(follower);
  }

  wrapConstructor('Worker', (real, args) => {
    if ((args.length as number) === 0) return real();
    const [url, options] = args;
    const start: RealmStart = { time: realm.clock.time, stream: `${realm.start.stream} worker ${++made}` };
    const worker = real([url, { ...options, name: `${options?.name ?? ''}${NAME_SEPARATOR}${stringify(start)}` }]);
    const send = (message: unknown): void => postMessage.call(worker, { [MARK]: message });
    const follower = new Follower(realm, "a worker's task", send, realm.config.patienceMs.worker);
    followerOf.set(worker, follower);
    listen<MessageEvent>(worker, 'message', (event) => hear(worker, follower, event));
    listen(worker, 'error', (event) => hearError(url, follower, event));
    if (realm.config.clock === 'virtual') {
      followers.add(follower);
      stirred.add(follower);
      realm.holds.begun++;
    }
    return worker;
  });

  wrap(Worker.prototype, 'postMessage', (real, worker, [data, options]) => {
    const follower = followerOf.get(worker);
    if (follower && followers.has(follower)) {
      follower.send({ kind: 'time', time: realm.clock.time });
      inspect(follower, data, Array.isArray(options) ? options : (options?.transfer ?? []));
      stirred.add(follower);
    }
    real();
  });
  wrap(Worker.prototype, 'terminate', (real, worker) => {
    const follower = followerOf.get(worker);
    drop(follower);
    if (follower) inboxes.delete(follower);
    real();
  });
  wrap(MessagePort.prototype, 'postMessage', (real) => {
    for (const follower of ported) stirred.add(follower);
    real();
  });

  lead(realm, followers);
  realm.participants.push({
    afterTask() {
      if (stirred.size === 0 && inboxes.size === 0) return undefined;
      for (const follower of stirred) {
        if (!inboxes.has(follower)) inboxes.set(follower, []);
        const asked = follower.ask({ kind: 'settle', time: realm.clock.time });
        if (ported.has(follower)) void asked.then(() => realm.stir(TASKS_FOR_A_PORT));
      }
      stirred.clear();
      if ([...followers].some((follower) => follower.isBusy)) return undefined;
      for (const deliver of [...inboxes.values()].flat())
        realm.holds.enqueue("a worker's message", deliver, { isRoutine: true })();
      inboxes.clear();
      return undefined;
    },
  });
}
