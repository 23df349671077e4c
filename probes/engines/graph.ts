import { nearNames } from '../../harness/model/near.ts';
import { show } from '../predicates/values.ts';
import { LiveNode, type Source } from './node.ts';
import { type Reader, realms } from './realm.ts';
import { skipNone, skipUnlike } from './skipping.ts';

const SERIAL = /^\w+:\d+$/;

type Test = (raw: unknown, reader: Reader) => boolean;

export function sources(): Source[] {
  return realms().flatMap(({ view, readers }) => readers.map((reader) => ({ reader, view })));
}

/** A hook may throw until its game has started. That makes a check of nodes unreadable, but it hides no menu. */
export function workingSources(): Source[] {
  return sources().filter(({ reader }) => {
    try {
      return reader.elements || reader.roots().length > 0;
    } catch {
      return false;
    }
  });
}

/** The nodes that pass, parents first. This may run on every frame, so it makes nothing for the leaves that do not. */
export function collect(test: Test, from: Source[] = sources(), skip = skipNone): LiveNode[] {
  const found: LiveNode[] = [];
  const visit = (source: Source, siblings: readonly unknown[], parent?: LiveNode): void => {
    const { reader } = source;
    for (let index = skip(reader, siblings, 0); index < siblings.length; index = skip(reader, siblings, index + 1)) {
      const raw = siblings[index];
      if (raw === null || raw === undefined) continue;
      const passes = test(raw, reader);
      const children = reader.children?.(raw);
      if (!passes && !children?.length) continue;
      const node = new LiveNode(source, raw, parent, index);
      if (passes) found.push(node);
      if (children?.length) visit(source, children, node);
    }
  };
  for (const source of from) visit(source, source.reader.roots());
  return found;
}

export const everyNode = (from: Source[] = workingSources()): LiveNode[] => collect(() => true, from);

const sameWord = (word: string | undefined, lower: string): boolean =>
  word?.length === lower.length && word.toLowerCase() === lower;

const answersTo = (name: string, lower: string, raw: unknown, reader: Reader): boolean =>
  sameWord(reader.name(raw), lower) || reader.id?.(raw) === name;

/** The nodes that have this word as their id or name, or with `orType` as their type. */
function search(word: string, orType: boolean, from: Source[] = sources()): LiveNode[] {
  const lower = word.toLowerCase();
  const test: Test = (raw, reader) =>
    answersTo(word, lower, raw, reader) || (orType && sameWord(reader.type?.(raw), lower));
  return from.flatMap((source) => {
    const likely = source.reader.narrow?.(word);
    if (!likely) return collect(test, [source], skipUnlike(word));
    return likely.filter((raw) => test(raw, source.reader)).map((raw) => new LiveNode(source, raw));
  });
}

const isNamed = ({ raw, reader }: LiveNode, name: string): boolean => answersTo(name, name.toLowerCase(), raw, reader);

/** Those that pass, if any do, and otherwise all. */
export function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}

/** A game that describes its own nodes describes the same things as its engine does. */
const declaredFirst = (nodes: LiveNode[]): LiveNode[] => preferring(nodes, (node) => node.reader.declared === true);

/** The nodes with this id, or else with this name in any case. */
export function named(name: string, from?: Source[]): LiveNode[] {
  const found = search(name, false, from);
  if (found.length === 0 && SERIAL.test(name)) return everyNode().filter((node) => node.hasSerial(name));
  return declaredFirst(preferring(found, (node) => node.ownId === name));
}

/** The nodes of this name and those of this type, in one walk. */
export function census(query: string): { ofName: LiveNode[]; ofType: LiveNode[] } {
  const found = search(query, true);
  return {
    ofName: declaredFirst(found.filter((node) => isNamed(node, query))),
    ofType: declaredFirst(found.filter((node) => sameWord(node.type, query.toLowerCase()))),
  };
}

export function namedOrOfType(query: string): LiveNode[] {
  if (SERIAL.test(query)) return named(query);
  const { ofName, ofType } = census(query);
  // One node that is named for its type is still one of that type.
  return [...new Set([...ofName, ...ofType])];
}

export function knownNames(): string[] {
  return everyNode().flatMap((node) => [node.ownId ?? '', node.name].filter((name) => name !== ''));
}

export function suggestion(name: string, known: Iterable<string>): string {
  const near = nearNames(name, known);
  return near.length > 0 ? ` (did you mean ${near.map(show).join(' or ')}?)` : '';
}

export const noSuchNode = (name: string): string => `no node is named ${show(name)}${suggestion(name, knownNames())}`;

export const severalNodes = (name: string, count: number): string => `${count} nodes are named ${show(name)}`;

/** The node as it is now, if it is still where it was. That takes a step for each ancestor, not a walk. */
function stillThere(node: LiveNode): LiveNode | undefined {
  const { source, reader, raw, element } = node;
  if (element) return element.isConnected ? node : undefined;
  const parent = node.parent && stillThere(node.parent);
  if (node.parent && !parent) return undefined;
  const siblings = (parent ? reader.children?.(parent.raw) : reader.roots()) ?? [];
  const there = siblings[node.index];
  // A hook may describe the same nodes with new objects each time.
  const same = there === raw || (there && node.ownId !== undefined && reader.id?.(there) === node.ownId);
  const index = same ? node.index : siblings.indexOf(raw);
  return index < 0 ? undefined : new LiveNode(source, siblings[index], parent, index);
}

/** Finds nodes by name. A name that has found its node keeps to it, until it is gone, or hidden while another shows. */
export class Graph {
  readonly #followed = new Map<string, LiveNode>();
  readonly #tracked = new Map<string, LiveNode>();
  readonly #sighted = new Map<string, LiveNode>();

  /** The nodes that the name could mean: one, unless several have it and not exactly one of those shows. */
  candidates(name: string): LiveNode[] {
    const followed = this.#recall(this.#followed, name);
    if (followed && !followed.hider) return [followed];
    const all = named(name);
    const shown = all.length > 1 ? all.filter((node) => !node.hider) : all;
    if (followed && shown.length === 0) return [followed];
    if (shown.length !== 1) return all;
    this.#followed.set(name, shown[0] as LiveNode);
    return shown;
  }

  /** The same, but it keeps to a hidden node too. The next of a pool is somewhere else without having moved. */
  tracked(name: string): LiveNode[] {
    const kept = this.#recall(this.#tracked, name);
    const found = kept ? [kept] : this.candidates(name);
    if (found.length === 1) this.#tracked.set(name, found[0] as LiveNode);
    return found;
  }

  /** Throws unless the name means one node. */
  one(name: string, among = this.candidates(name)): LiveNode {
    const [node, ...others] = among;
    if (node && others.length === 0) return node;
    throw new Error(node ? severalNodes(name, others.length + 1) : noSuchNode(name));
  }

  has(name: string): boolean {
    const node = this.#recall(this.#sighted, name) ?? named(name)[0];
    if (node) this.#sighted.set(name, node);
    return node !== undefined;
  }

  #recall(memory: Map<string, LiveNode>, name: string): LiveNode | undefined {
    const last = memory.get(name);
    memory.delete(name);
    if (!last || !realms().some((realm) => realm.readers.includes(last.reader))) return undefined;
    const node = stillThere(last);
    if (!node || !isNamed(node, name)) return undefined;
    memory.set(name, node);
    return node;
  }
}
