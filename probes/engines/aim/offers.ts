// The other way round: from what is on the screen to the target that a routine would write.
import type { Point } from '../../../harness/model/geometry.ts';
import type { Pressable } from '../../../harness/model/nodes.ts';
import type { Target } from '../../../harness/model/places.ts';
import { collect, workingSources } from '../graph.ts';
import { describeElement, isWithin } from '../page/elements.ts';
import { area, contains } from '../page/rects.ts';
import type { TextLine } from '../text/line.ts';
import { visibleLines } from '../text/lines.ts';
import { type Match, matches, matchOfNode, matchOfText } from './match.ts';
import { aimInPlace, landings, whyUnseen } from './press.ts';

const LONGEST_NAME = 60;

/** A match, with the targets that might mean it, best first. */
interface Offer {
  match: Match;
  targets: Target[];
}

const asTargets = (names: (string | undefined)[]): Target[] =>
  names.flatMap((target) => (target && target.length <= LONGEST_NAME ? [{ target }] : []));

function offerOfNode(match: Match): Offer {
  const { node, element } = match;
  const inner = node?.children.find((child) => child.text)?.text;
  const targets = asTargets([node?.ownId, node?.name, node?.text, inner]);
  const selector = element && describeElement(element);
  return {
    match,
    targets: selector && /^[\w-]+([.#][a-z_][\w-]*)?$/i.test(selector) ? [...targets, { selector }] : targets,
  };
}

/** The nodes that listen for presses, and the text on canvases, of which nothing can tell whether it does. */
function offers(lines: TextLine[]): Offer[] {
  const nodes = collect((raw, reader) => reader.pressable?.(raw) ?? false, workingSources()).filter(
    (node) => node.visible,
  );
  const drawn = lines.filter(({ pieces }) => pieces.every((piece) => !piece.element && !piece.node?.reader.pressable));
  return [
    ...nodes.map(matchOfNode).map(offerOfNode),
    ...drawn.map(({ text, pieces }) => ({ match: matchOfText(text, pieces), targets: asTargets([text]) })),
  ];
}

function isPartOf(part: Match, whole: Match): boolean {
  if (whole.element) return isWithin(part.element ?? null, whole.element);
  const isInSamePlace = part.extent?.x === whole.extent?.x && part.extent?.y === whole.extent?.y;
  // A hook may describe the same nodes with new objects each time.
  if (!whole.node || (whole.node.reader.declared && isInSamePlace)) return isInSamePlace;
  return [part.node, part.node?.parent].some((node) => node?.raw === whole.node?.raw || node?.id === whole.node?.id);
}

/** Names an offer by a target that finds it again: one that needs no index, if there is such. */
function nameOffer({ match, targets }: Offer, lines: TextLine[]): Pressable | undefined {
  const places = targets.flatMap((target) => {
    const found = matches(target, lines).filter((each) => !whyUnseen(each));
    const index = found.findIndex((each) => isPartOf(each, match));
    return index < 0 ? [] : [{ place: found.length > 1 ? { ...target, index } : target, found: found[index] as Match }];
  });
  const best = places.find(({ place }) => place.index === undefined && !place.selector) ?? places[0];
  const aim = best && aimInPlace(best.found, 'pressed');
  return aim && !('missing' in aim) ? { ...aim, place: best.place } : undefined;
}

export function pressables(limit = 100): Pressable[] {
  const lines = visibleLines();
  const found: Pressable[] = [];
  for (const offer of offers(lines)) {
    if (found.length >= limit) break;
    const pressable = nameOffer(offer, lines);
    if (pressable) found.push(pressable);
  }
  return found;
}

/** The smallest thing that a press at this point of the viewport reaches. */
export function pressableAt(point: Point): Pressable | null {
  const lines = visibleLines();
  const under = offers(lines)
    .flatMap((offer) => {
      const { extent, surface } = offer.match;
      const bounds = extent && surface.rectToViewport(extent);
      return bounds && contains(bounds, point) && landings(offer.match)(point) === 'reaches' ? [{ offer, bounds }] : [];
    })
    .sort((a, b) => area(a.bounds) - area(b.bounds));
  for (const { offer } of under) {
    const pressable = nameOffer(offer, lines);
    if (pressable) return pressable;
  }
  return null;
}
