// Everything that can be read of the game, as one flat record that is cheap to compare.
import type { Json } from '../../harness/model/json.ts';
import type { Facts } from '../../harness/model/monkey.ts';
import { collect, sources } from '../engines/graph.ts';
import type { LiveNode } from '../engines/node.ts';
import { selectAll } from '../engines/page/elements.ts';
import { views } from '../engines/realm.ts';
import { type Fact, leavesOf } from './leaves.ts';

const MOST_OF_A_KIND = 200;
const NUMBER = /\d+(?:[:.,]\d+)*/g;

/** FNV-1a. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** What does not fit is folded into one fact, so that a change to it still shows. */
function bounded(kind: string, facts: Fact[]): Fact[] {
  if (facts.length <= MOST_OF_A_KIND) return facts;
  return [...facts.slice(0, MOST_OF_A_KIND), [`digest of ${kind}`, digest(facts.slice(MOST_OF_A_KIND).join())]];
}

/** `1:05` is 65, so that a clock's face counts steadily. */
function amountOf(number: string): number {
  return number.split(':').reduce((total, part) => total * 60 + Number.parseFloat(part.replaceAll(',', '')), 0);
}

/** A line's words and its numbers are facts of their own: `Score 10` and `Score 20` are the same line. */
function textFacts(lines: string[]): Fact[] {
  const counts = new Map<string, number>();
  return lines.flatMap((line): Fact[] => {
    const words = line.replace(NUMBER, '#');
    const count = (counts.get(words) ?? 0) + 1;
    counts.set(words, count);
    const name = `text ${words} (${count})`;
    const numbers = (line.match(NUMBER) ?? []).map((number, index): Fact => [`${name}.${index}`, amountOf(number)]);
    return [[name, true], ...numbers];
  });
}

/** The nodes of the engine or the hook that are drawn. */
export function drawnNodes(): LiveNode[] {
  const drawn = sources().filter(({ reader }) => !reader.elements);
  return collect(() => true, drawn).filter((node) => !node.hider);
}

function nodeFacts(nodes: LiveNode[]): Fact[] {
  const counts = new Map<string, number>();
  const places = nodes.flatMap(({ name, type, position = {}, forward = {} }) => {
    const kind = name || type;
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return leavesOf({ ...position, facing: { ...forward } }, `place ${kind} (${count})`);
  });
  const census = [...counts].map(([kind, count]): Fact => [`nodes ${kind}`, count]);
  return [...bounded('nodes', census), ...bounded('places', places)];
}

/** Classes, styles and the values of controls: all that a page of elements can show besides its text. */
function markup(): string {
  const elements = views().flatMap((view) => selectAll(view.document, '*'));
  const described = elements.map((element) => {
    const { value, checked } = element as HTMLInputElement;
    const attributes = element.getAttributeNames().map((name) => `${name}=${element.getAttribute(name)}`);
    return `${element.localName} ${attributes} ${value} ${checked}`;
  });
  return digest(described.join());
}

export function factsOf(state: Json, lines: string[], nodes: LiveNode[]): Facts {
  return Object.fromEntries([
    ['page', location.pathname + location.hash],
    ['digest of markup', markup()],
    ...bounded('state', leavesOf(state, 'state')),
    ...bounded('text', textFacts(lines)),
    ...nodeFacts(nodes),
  ]);
}
