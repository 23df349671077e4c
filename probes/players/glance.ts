// The monkey's eyes.
import type { Point } from '../../harness/model/geometry.ts';
import type { Glance, MonkeyApi } from '../../harness/model/monkey.ts';
import type { Located } from '../../harness/model/nodes.ts';
import type { Place } from '../../harness/model/places.ts';
import { matches } from '../engines/aim/match.ts';
import { aimInPlace, whyUnseen } from '../engines/aim/press.ts';
import { choose } from '../engines/aim/targets.ts';
import { contains } from '../engines/page/rects.ts';
import { Surface } from '../engines/page/surface.ts';
import { views } from '../engines/realm.ts';
import type { GameView } from '../run/game-view.ts';
import { endingOf } from './ending.ts';
import { drawnNodes, factsOf } from './facts.ts';
import { hearing } from './hearing.ts';

const MOST_TARGETS = 40;

/** A hook need not work in every state that a monkey reaches. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function leadsAway(element: Element | null): boolean {
  const link = element?.closest<HTMLAnchorElement>('a[href]');
  if (!link || link.protocol === 'javascript:') return false;
  return link.origin !== location.origin || link.target === '_blank' || link.hasAttribute('download');
}

const isLinkAway = ({ x, y }: Point): boolean => leadsAway(document.elementFromPoint(x, y));

function glance(view: GameView): Glance {
  const { api } = view.scene;
  const state = view.snapshot();
  const lines = orElse([], api.visibleText);
  const nodes = orElse([], drawnNodes);
  const targets = orElse([], () => api.targets(MOST_TARGETS)).filter(({ point }) => !isLinkAway(point));
  const described = state !== null && nodes.length > 0 ? 'described' : 'undescribed';
  return {
    facts: factsOf(state, lines, nodes),
    targets: targets.map(({ place }) => place),
    commands: orElse([], api.commands),
    hears: hearing(),
    canvas: Surface.largest(views()).canvas ? described : 'none',
    ending: endingOf(state, lines),
    focusLeadsAway: leadsAway(document.activeElement),
    hidden: document.hidden,
    origin: location.origin,
  };
}

/** As a step would locate it, but without scrolling, which a replay would not repeat. */
function locateInPlace(place: Place, view: GameView): Located {
  if (place.x !== undefined) return view.scene.locate(place, 'seen', () => undefined);
  const visible = matches(place).filter((match) => !whyUnseen(match));
  const match = choose(visible, place);
  return typeof match === 'string' ? { missing: match } : aimInPlace(match, 'pressed');
}

export function monkeyApi(view: GameView): MonkeyApi {
  return {
    glance: () => glance(view),
    landingOf(place) {
      const found = orElse({ missing: 'it cannot be read' }, () => locateInPlace(place, view));
      const lands = 'point' in found && contains(new Surface(window).extent, found.point) && !isLinkAway(found.point);
      return lands ? found.point : null;
    },
  };
}
