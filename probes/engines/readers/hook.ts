import type { GameDebugHook, GameNode, ProbeHost } from '../../../harness/model/engine.ts';
import type { JsonObject } from '../../../harness/model/json.ts';
import { parse } from '../../natives.ts';
import { onceAnswered } from '../answers.ts';
import type { Reader } from '../realm.ts';

interface Offered {
  __GAME_DEBUG__?: GameDebugHook;
  __PIX3_GAME_DEBUG__?: GameDebugHook;
  render_game_to_text?(): unknown;
}

const offered = globalThis as Offered;

/** The hook that has this method. Games replace their hooks, so it is looked up each time. */
function hookWith(method: keyof GameDebugHook): Required<GameDebugHook> | undefined {
  const hooks = [offered.__GAME_DEBUG__, offered.__PIX3_GAME_DEBUG__];
  return hooks.find((hook) => typeof hook?.[method] === 'function') as Required<GameDebugHook> | undefined;
}

/** By custom the text is JSON, but it may be prose. */
function renderedText(): unknown {
  const text = offered.render_game_to_text?.();
  try {
    return typeof text === 'string' ? parse(text) : text;
  } catch {
    return text;
  }
}

function nodes(): readonly GameNode[] {
  const given = hookWith('nodes')?.nodes() ?? [];
  if (!Array.isArray(given)) throw new Error('__GAME_DEBUG__.nodes() must return an array');
  return given;
}

function asText(value: unknown): string | undefined {
  if (typeof value === 'string' || value === undefined) return value;
  return value === null ? undefined : String(value);
}

/** What the game says of itself. `reported` counts the commands that it has told the harness of. */
export function hookReader(host: ProbeHost, reported: () => number): Reader<GameNode> {
  let hasTold = false;
  return {
    engine: 'hook',
    declared: true,
    roots: nodes,
    isTelling: () => Array.isArray(hookWith('nodes')?.nodes()),
    refresh() {
      hasTold ||= hookWith('nodes') !== undefined;
    },
    get hasTold() {
      return hasTold;
    },
    children: (node) => node.children,
    id: (node) => asText(node.id),
    name: (node) => asText(node.name),
    type: (node) => asText(node.type),
    hides: ({ visible }) => visible !== undefined && !visible,
    position: (node) => node.position,
    bounds: (node) => node.bounds ?? undefined,
    anchor: (node) => (node.bounds ? undefined : node.position),
    text: (node) => asText(node.text),
    pressable: (node) => Boolean(node.bounds),
    snapshot: () => (hookWith('snapshot') ? hookWith('snapshot')?.snapshot() : renderedText()),
    axis: (name) => hookWith('axis')?.axis(name),
    get actions() {
      const hook = hookWith('actions');
      return hook && (() => hook.actions());
    },
    get action() {
      const hook = hookWith('action');
      if (!hook) return undefined;
      return (name: string, args?: JsonObject) => {
        const before = reported();
        try {
          return onceAnswered(hook.action(name, args), (answer) => {
            if (answer !== false && reported() === before) host.command(name, args);
            return answer;
          });
        } catch (error) {
          // It is the game's error, as it would be in an event handler.
          return host.error(error);
        }
      };
    },
  };
}
