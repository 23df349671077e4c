// The nodes as plain data.
import type { NodeInfo, NodeList, NodeQuery } from '../../harness/model/nodes.ts';
import { collect, everyNode, namedOrOfType, workingSources } from './graph.ts';
import type { LiveNode } from './node.ts';
import { isShown } from './page/elements.ts';
import { union } from './page/rects.ts';
import { realms } from './realm.ts';
import type { Piece, TextLine } from './text/line.ts';
import { drawnLines } from './text/lines.ts';

const LONGEST_TEXT = 200;

const hasOwnText = (element: Element): boolean =>
  [...element.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.textContent?.trim());

/** Most elements are there for the layout, and no routine could name them. */
function isNotable({ element, ownId, name, reader }: LiveNode): boolean {
  if (!element || ownId || name || element.localName === 'canvas') return true;
  return isShown(element) && (hasOwnText(element) || Boolean(reader.pressable?.(element)));
}

function describe(node: LiveNode, depth: number): NodeInfo {
  const { id, name, type, unseen, position, forward, bounds, element } = node;
  // An element's text holds that of all inside it, which have lines of their own.
  const text = element && element.childElementCount > 0 && !hasOwnText(element) ? undefined : node.text;
  const { engine } = node.reader;
  const className = element?.classList[0];
  const brief = text?.slice(0, LONGEST_TEXT) || undefined;
  return { id, name, type, engine, depth, visible: !unseen, unseen, position, forward, bounds, text: brief, className };
}

function describeLine({ text, pieces }: TextLine, index: number): NodeInfo {
  const extent = union(pieces.map((piece) => piece.extent));
  const bounds = extent && (pieces[0] as Piece).surface.rectToViewport(extent);
  return { id: `canvas:${index}`, name: '', type: 'text', engine: 'canvas', depth: 0, visible: true, bounds, text };
}

export function listNodes({ names, limit = 200 }: NodeQuery = {}): NodeList {
  if (names) {
    const found = names.flatMap(namedOrOfType);
    return { nodes: found.slice(0, limit).map((node) => describe(node, 0)), total: found.length };
  }
  const all = everyNode().filter(isNotable);
  const lines = realms().flatMap(drawnLines).map(describeLine);
  const listed = new Set(mostTelling(all, Math.max(0, limit - lines.length)));
  const depthOf = ({ parent }: LiveNode): number => (parent ? depthOf(parent) + Number(listed.has(parent)) : 0);
  const nodes = all.filter((node) => listed.has(node)).map((node) => describe(node, depthOf(node)));
  return { nodes: [...nodes, ...lines].slice(0, limit), total: all.length + lines.length };
}

/** When not all fit, a thousand particles must not crowd out the one player: the first of each kind go first. */
function mostTelling(nodes: LiveNode[], room: number): LiveNode[] {
  const counts = new Map<string, number>();
  const ranked = nodes.map((node) => {
    const kind = `${node.type} ${node.name.replace(/\d+/g, '')} ${node.element ? (node.ownId ?? '') : (node.text ?? '')}`;
    const rank = counts.get(kind) ?? 0;
    counts.set(kind, rank + 1);
    return { node, rank };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, room)
    .map(({ node }) => node);
}

export function firstNonFinite(): string | null {
  const drawn = workingSources().filter(({ reader }) => !reader.elements);
  const [lost] = collect((raw, reader) => {
    const { x = 0, y = 0, z = 0 } = reader.position?.(raw) ?? {};
    return !Number.isFinite(x + y + z);
  }, drawn);
  return lost ? `${lost.label} is at (${Object.values(lost.position ?? {}).join(', ')})` : null;
}
