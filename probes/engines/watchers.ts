// Events that take a walk of the nodes on every frame, and so begin only when someone asks.
import { collect, workingSources } from './graph.ts';
import type { SceneHost } from './scene.ts';

/** Each call reports the nodes that the call before it did not see. The first only looks. */
export function spawnWatcher(host: SceneHost): () => void {
  let known: Set<unknown> | undefined;
  return () => {
    const present = new Set<unknown>();
    const fresh = collect((raw, reader) => {
      // A hook may describe the same nodes with new objects each time.
      const key = reader.id?.(raw) || (reader.declared ? reader.name(raw) : raw);
      if (reader.elements && key === raw) return false;
      present.add(key);
      return known !== undefined && !known.has(key);
    }, workingSources());
    known = present;
    for (const node of fresh) host.emit({ kind: 'spawn', name: node.name || node.type, node: node.id });
  };
}

/** Each call starts listening for a signal on the nodes that are new. */
export function signalWatcher(signal: string): () => void {
  const heard = new WeakSet<object>();
  return () => {
    const speaking = workingSources().filter(({ reader }) => reader.listen);
    for (const { raw, reader } of collect((each) => !heard.has(each as object), speaking)) {
      heard.add(raw as object);
      reader.listen?.(raw, signal);
    }
  };
}
