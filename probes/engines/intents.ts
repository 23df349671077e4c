// Commands and interactions: what a game lets a routine do without a player's hands.
import type { JsonObject } from '../../harness/model/json.ts';
import type { Attempt } from '../../harness/model/nodes.ts';
import type { Target } from '../../harness/model/places.ts';
import { show } from '../predicates/values.ts';
import { matches } from './aim/match.ts';
import { choose } from './aim/targets.ts';
import { onceAnswered } from './answers.ts';
import { preferring, sources } from './graph.ts';
import type { Reader } from './realm.ts';

const MOST_LISTED = 20;

function namesOf(reader: Reader): string[] {
  return [...(reader.actions?.() ?? [])].map((action) => (typeof action === 'string' ? action : action.name));
}

export function commands(): string[] {
  return [...new Set(sources().flatMap(({ reader }) => namesOf(reader)))];
}

function inventory(names: readonly string[]): string {
  if (names.length === 0) return 'it has none';
  return `it has ${names.slice(0, MOST_LISTED).join(', ')}${names.length > MOST_LISTED ? ', …' : ''}`;
}

export function dispatchCommand(name: string, args?: JsonObject): Attempt | Promise<Attempt> {
  const able = sources()
    .map(({ reader }) => reader)
    .filter((reader) => reader.action);
  // An engine's own registry keeps the journal, so it goes before a hook that only forwards to it.
  const knowing = able.filter((reader) => namesOf(reader).includes(name));
  const [reader = able.find((each) => !each.actions)] = preferring(knowing, (each) => !each.declared);
  if (!reader) return { failed: `the game has no command ${show(name)}: ${inventory(commands())}` };
  return onceAnswered(reader.action?.(name, args), (answer) =>
    answer === false
      ? { failed: `the game refused the command ${show(name)}` }
      : { done: `the game took ${show(name)}` },
  );
}

export function invokeInteraction(
  target: Target,
  interaction: string,
  args?: JsonObject,
): Attempt | { absent: string } {
  const match = choose(
    preferring(matches(target), ({ node }) => !node?.hider),
    target,
  );
  if (typeof match === 'string') return { absent: match };
  const { node, label } = match;
  const offered = node?.reader.interactions?.(node.raw) ?? [];
  if (!node || !offered.includes(interaction)) {
    return { failed: `${label} has no interaction ${show(interaction)}: ${inventory(offered)}` };
  }
  const taken = node.reader.invoke?.(node.raw, interaction, args);
  return taken ? { done: `${label} took ${show(interaction)}` } : { failed: `${label} refused ${show(interaction)}` };
}
