import type { EvaluatorFactory, World } from './evaluator.ts';

const AXIS = /^[xyz]$/;
/** Infinity is a fair start for a `minX`, so these count only when they are NaN. */
const COORDINATE = /[a-z]_?[XYZ]$|_[xyz]$|^(pos|position)$/;

/** Describes the first coordinate within a value that is not finite. */
function lostIn(value: object, inPosition: boolean, seen: Set<object>): string | undefined {
  seen.add(value);
  for (const [key, field] of Object.entries(value)) {
    if (typeof field === 'number' && !Number.isFinite(field)) {
      const counts = inPosition || AXIS.test(key) || (Number.isNaN(field) && COORDINATE.test(key));
      if (counts) return `${key} is ${field}`;
    } else if (typeof field === 'object' && field !== null && !seen.has(field) && !ArrayBuffer.isView(field)) {
      const lost = lostIn(field, key === 'pos' || key === 'position', seen);
      if (lost) return `${key}.${lost}`;
    }
  }
  return undefined;
}

function lostInState(world: World): string | undefined {
  try {
    const lost = lostIn(Object(world.state()), false, new Set());
    return lost && `$state.${lost}`;
  } catch {
    // A game without a state may still have nodes.
    return undefined;
  }
}

export const nonFinite: EvaluatorFactory<'nonFinite'> = (_predicate, world) => ({
  read() {
    const lost = world.scene.api.firstNonFinite() ?? lostInState(world);
    return { holds: lost !== undefined, detail: () => lost ?? 'every position is finite' };
  },
});
