import { nearNames } from '../../harness/model/near.ts';
import type { Conventions, SceneApi } from '../../harness/model/nodes.ts';
import { show } from '../predicates/values.ts';
import { describe } from '../realm/console.ts';
import { pressableAt, pressables } from './aim/offers.ts';
import { locatePoint } from './aim/points.ts';
import { boundsOf, locateTarget } from './aim/targets.ts';
import { Graph, knownNames, named, namedOrOfType, severalNodes, sources, workingSources } from './graph.ts';
import { installReaders } from './install-readers.ts';
import { commands, dispatchCommand, invokeInteraction } from './intents.ts';
import { requireAnyEngine } from './presence.ts';
import type { Reader } from './realm.ts';
import type { Scene, SceneHost } from './scene.ts';
import { firstNonFinite, listNodes } from './survey.ts';
import { visibleLines } from './text/lines.ts';
import { unobscured } from './text/obscured.ts';
import { viewOfNode } from './view.ts';
import { signalWatcher, spawnWatcher } from './watchers.ts';

const PLAIN: Conventions = { space: 'canvas', durations: {}, afterInputMs: 0, beforeExpectMs: 0 };

/** The first answer that any reader has. */
function ask<T>(question: (reader: Reader) => T | undefined): T | undefined {
  for (const { reader } of sources()) {
    const answer = question(reader);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** Call it in every frame of the page, before the game's first script. The top frame's scene sees into them all. */
export function installScene(host: SceneHost): Scene {
  const faults = installReaders(host);
  const graph = new Graph();
  const watchers = new Map<string, () => void>();
  const watch = (key: string, watcher: () => void): void => {
    if (watchers.has(key)) return;
    watchers.set(key, watcher);
    watcher();
  };
  const conventions = (): Conventions => ask((reader) => reader.conventions?.()) ?? PLAIN;

  /** What the game throws is an error of the game, as it would be had a player caused it. */
  const guarded = <T>(act: () => T): T | { failed: string } => {
    try {
      return act();
    } catch (error) {
      host.error(error);
      return { failed: `the game threw ${describe(error)}` };
    }
  };

  const api: SceneApi = {
    conventions,
    absent: (names) =>
      names
        .filter((name) => named(name, workingSources()).length === 0)
        .map((name) => ({ name, near: nearNames(name, knownNames()) })),
    nodes: (query) => listNodes(query ?? undefined),
    boundsOf,
    visibleText: () => unobscured(visibleLines()).map((line) => line.text),
    targets: (limit) => pressables(limit ?? undefined),
    targetAt: pressableAt,
    commands,
    dispatchCommand: (name, args) => guarded(() => dispatchCommand(name, args ?? undefined)),
    invokeInteraction: (target, interaction, args) =>
      guarded(() => invokeInteraction(target, interaction, args ?? undefined)),
    firstNonFinite,
    probeFaults: () => faults,
    reportSpawns: () => watch('spawns', spawnWatcher(host)),
  };

  return {
    api,
    graph,
    refresh() {
      guarded(() => {
        for (const { reader } of sources()) reader.refresh?.();
        for (const watcher of watchers.values()) watcher();
      });
    },
    state: () => ask((reader) => reader.snapshot?.()),
    game() {
      const game = ask((reader) => reader.game?.());
      if (game === undefined) throw new Error('there is no $game, as no engine was found');
      return game;
    },
    node: (name) => viewOfNode(graph.one(String(name))),
    nodes(query) {
      const found = namedOrOfType(String(query));
      if (found.length === 0) requireAnyEngine();
      return found.map(viewOfNode);
    },
    sample(name) {
      const [node, ...others] = graph.candidates(name);
      if (others.length > 0) throw new Error(severalNodes(name, others.length + 1));
      return node && { ...node.position, visible: node.visible, ...(node.text ? { text: node.text } : {}) };
    },
    locate(place, need, evaluate) {
      try {
        if (place.target !== undefined || place.selector !== undefined) return locateTarget(place, need);
        return locatePoint({ ...place, space: place.space ?? conventions().space }, need, evaluate);
      } catch (error) {
        return { missing: (error as Error | undefined)?.message ?? describe(error) };
      }
    },
    axis(name) {
      const value = ask((reader) => reader.axis?.(name));
      if (value === undefined) throw new Error(`the game has no axis ${show(name)}`);
      return value;
    },
    listen: (signal) => watch(`signal ${signal}`, signalWatcher(signal)),
  };
}
