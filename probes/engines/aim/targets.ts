import type { Rect } from '../../../harness/model/geometry.ts';
import type { Located, Need } from '../../../harness/model/nodes.ts';
import type { Target } from '../../../harness/model/places.ts';
import { show } from '../../predicates/values.ts';
import { knownNames, sources, suggestion } from '../graph.ts';
import { middle } from '../page/rects.ts';
import { visibleLines } from '../text/lines.ts';
import { type Match, matches } from './match.ts';
import { aimAt, whyUnseen } from './press.ts';

function nothingMatches({ target = '', selector }: Target): string {
  if (selector !== undefined) return `no element matches ${show(selector)}`;
  const known = [...knownNames(), ...visibleLines().map((line) => line.text)];
  return `no node or visible text is ${show(target)}${suggestion(target, known)}`;
}

function listed(found: Match[]): string {
  const entries = found.slice(0, 4).map(({ label, surface, extent }, index) => {
    const at = extent && surface.toViewport(middle(extent));
    return `${index}: ${label}${at ? ` at (${Math.round(at.x)}, ${Math.round(at.y)})` : ''}`;
  });
  return `${entries.join('; ')}${found.length > entries.length ? '; …' : ''}`;
}

/** The one of `found` that the target means, or why there is none. */
export function choose(found: Match[], target: Target): Match | string {
  const { index } = target;
  const name = show(target.selector ?? target.target);
  if (found.length === 0) return nothingMatches(target);
  if (index !== undefined) return found[index] ?? `${name} has no index ${index} (${listed(found)})`;
  if (found.length === 1) return found[0] as Match;
  return `${name} has ${found.length} matches, so it needs an \`index\` (${listed(found)})`;
}

/** Where a target is, or which of present, visible, single, on screen, uncovered and enabled it is not. */
export function locateTarget(target: Target, need: Need): Located {
  const found = matches(target);
  if (found.length === 0) {
    // If a hook throws, that is the better reason.
    for (const { reader } of sources()) if (reader.declared) reader.roots();
    return {
      // A wait asks on every frame, and reads only the last answer.
      get missing() {
        return nothingMatches(target);
      },
    };
  }
  const visible = found.filter((match) => !whyUnseen(match));
  if (found[0] && visible.length === 0) return { missing: whyUnseen(found[0]) as string };
  const match = choose(visible, target);
  return typeof match === 'string' ? { missing: match } : aimAt(match, need);
}

export function boundsOf(target: Target): Rect[] {
  const visible = matches(target).filter((match) => !whyUnseen(match));
  const meant = target.index === undefined ? visible : visible.slice(target.index, target.index + 1);
  return meant.flatMap(({ surface, extent }) => (extent ? [surface.rectToViewport(extent)] : []));
}
