import type { Json } from '../../model/json.ts';
import type { Predicate } from '../../model/predicates.ts';

const MOST_OF_STATE = 5;
const MOST_TEXTS = 3;
const LONGEST_TEXT = 60;
const STATE = '$state.';

/** A game's values by their paths, as a trace has them. */
export type Values = ReadonlyMap<string, Json>;

export interface Endings {
  start: Values;
  played: Values;
  /** After as many frames with no input. */
  idle: Values;
}

/** Checks on what the input brought about. What would have changed anyway, such as a timer, proves nothing. */
export function suggestChecks({ start, played, idle }: Endings): Predicate[] {
  const caused = [...played].filter(([path, value]) => value !== idle.get(path) && value !== start.get(path));
  const ofState = caused
    .filter(([path, value]) => path.startsWith(STATE) && String(value).length <= LONGEST_TEXT)
    .sort((a, b) => brittleness(a) - brittleness(b))
    .flatMap(([path, value]) => stateCheck(path.slice(STATE.length), value, start.get(path), idle.get(path)) ?? []);
  if (ofState.length > 0) return ofState.slice(0, MOST_OF_STATE);

  const seenAnyway = [...visibleTexts(start), ...visibleTexts(idle)];
  const fresh = [...new Set(visibleTexts(played))].filter((text) => !seenAnyway.some((old) => old.includes(text)));
  const short = fresh.filter((text) => text.length <= LONGEST_TEXT && !text.includes('\n'));
  return short.slice(0, MOST_TEXTS).map((value) => ({ kind: 'text', value }));
}

/** A score outlasts more changes to a game than the position of its seventh particle does. */
function brittleness([path, value]: [string, Json]): number {
  const isFraction = typeof value === 'number' && !Number.isInteger(value);
  return path.split('.').length + (isFraction ? 10 : 0) + (/\.\d+(\.|$)/.test(path) ? 20 : 0);
}

function stateCheck(path: string, value: Json, first?: Json, idle?: Json): Predicate | undefined {
  if (typeof value !== 'number' || Number.isInteger(value)) return { kind: 'gameState', path, op: 'eq', value };
  const baseline = typeof idle === 'number' ? idle : first;
  if (typeof baseline !== 'number') return undefined;
  // Halfway from where it would have been anyway, so that tuning a speed does not break it.
  const halfway = (value + baseline) / 2;
  const decimals = Math.max(0, Math.ceil(-Math.log10(Math.abs(value - baseline) / 4)));
  const bound = Number(halfway.toFixed(Math.min(decimals, 100)));
  return { kind: 'gameState', path, op: value > baseline ? 'gt' : 'lt', value: bound };
}

function visibleTexts(values: Values): string[] {
  const isShown = (path: string): boolean => values.get(path.replace(/\.text$/, '.visible')) === true;
  return [...values].flatMap(([path, text]) => (/^node .*\.text$/.test(path) && isShown(path) ? [String(text)] : []));
}
