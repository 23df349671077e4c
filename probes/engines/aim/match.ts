// What a target could mean.
import type { Target } from '../../../harness/model/places.ts';
import { show } from '../../predicates/values.ts';
import { named, sources, workingSources } from '../graph.ts';
import { LiveNode } from '../node.ts';
import { isWithin, parentOf, selectAll } from '../page/elements.ts';
import { coincide, union } from '../page/rects.ts';
import { type Piece, type TextLine, tidy, wholeWords } from '../text/line.ts';
import { visibleLines } from '../text/lines.ts';

/** A node, or some text. */
export interface Match extends Omit<Piece, 'text'> {
  label: string;
}

export function matchOfNode(node: LiveNode): Match {
  return { node, label: node.label, element: node.element, surface: node.surface, extent: node.extent ?? undefined };
}

export function matchOfText(text: string, pieces: Piece[]): Match {
  const [first] = pieces as [Piece];
  if (first.node) return matchOfNode(first.node);
  let element = first.element ?? null;
  const holdsAll = (holder: Element): boolean => pieces.every((piece) => isWithin(piece.element ?? null, holder));
  while (element && !holdsAll(element)) element = parentOf(element);
  const extent = union(pieces.map((piece) => piece.extent));
  return { label: `text ${show(text)}`, surface: first.surface, extent, element: element ?? undefined };
}

/** One thing may be told of twice: by a hook or an engine, and by the canvas that it is drawn on. */
function distinct(matches: Match[]): Match[] {
  const placeOf = ({ surface, extent }: Match): ReturnType<typeof union> => extent && surface.rectToViewport(extent);
  const places = matches.map(placeOf);
  return matches.filter((match, index) => {
    const place = places[index];
    return match.element || !place || !places.slice(0, index).some((other) => other && coincide(place, other));
  });
}

/** The smallest texts that pass: pieces, or else whole lines. */
function textsThat(passes: (text: string) => boolean, lines: TextLine[]): Match[] {
  const inLine = ({ text, pieces }: TextLine): Match[] => {
    const passing = pieces.filter((piece) => passes(piece.text));
    if (passing.length > 0) return passing.map((piece) => matchOfText(piece.text, [piece]));
    return passes(text) ? [matchOfText(text, pieces)] : [];
  };
  return distinct(lines.flatMap(inLine));
}

function selected(selector: string): Match[] {
  return sources()
    .filter(({ reader }) => reader.elements)
    .flatMap((source) => selectAll(source.view.document, selector).map((element) => new LiveNode(source, element)))
    .map(matchOfNode);
}

/** Nodes by id, else by name; else text that is the target, in its case or in any; else text that has it as words. */
export function matches({ target = '', selector }: Target, lines?: TextLine[]): Match[] {
  if (selector !== undefined) return selected(selector);
  const nodes = named(target, workingSources());
  if (nodes.some((node) => !node.hider)) return nodes.map(matchOfNode);
  const phrase = tidy(target);
  const words = wholeWords(phrase, 'i');
  const tests = [(text: string) => text === phrase, (text: string) => text.toLowerCase() === phrase.toLowerCase()];
  // A hidden node may yet show, and a sentence that mentions it is not it.
  if (nodes.length === 0) tests.push((text) => words.test(text));
  const shown = phrase === '' ? [] : (lines ?? visibleLines(phrase));
  for (const test of tests) {
    const found = textsThat(test, shown);
    if (found.length > 0) return found;
  }
  return nodes.map(matchOfNode);
}
