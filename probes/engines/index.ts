import type { HarnessReporter, ProbeFactory, ProbeHost } from '../../harness/model/engine.ts';
import { nearNames } from '../../harness/model/near.ts';
import type { Conventions, SceneApi } from '../../harness/model/nodes.ts';
import { parse, stringify } from '../natives.ts';
import { show } from '../predicates/values.ts';
import { pressableAt, pressables } from './aim/offers.ts';
import { locatePoint } from './aim/points.ts';
import { boundsOf, locateTarget } from './aim/targets.ts';
import { Graph, knownNames, namedOrOfType, sources } from './graph.ts';
import { commands, dispatchCommand, invokeInteraction } from './intents.ts';
import { noteShadowRoots } from './page/elements.ts';
import { babylonReader } from './readers/babylon.ts';
import { domReader } from './readers/dom.ts';
import { hookReader } from './readers/hook.ts';
import { phaserReader } from './readers/phaser.ts';
import { pix3Reader } from './readers/pix3.ts';
import { pixiReader } from './readers/pixi.ts';
import { threeReader } from './readers/three.ts';
import { type Reader, shareRealm } from './realm.ts';
import type { Scene, SceneHost } from './scene.ts';
import { firstNonFinite, listNodes } from './survey.ts';
import { textOfImage } from './text/canvas-text.ts';
import { linesWithin, visibleLines } from './text/lines.ts';
import { viewOfNode } from './view.ts';
import { signalWatcher, spawnWatcher } from './watchers.ts';

const ENGINES: ((host: ProbeHost) => Reader)[] = [pix3Reader, phaserReader, pixiReader, threeReader, babylonReader];

const PLAIN: Conventions = { space: 'canvas', durations: {}, afterInputMs: 0, beforeExpectMs: 0 };

/** The first answer that any reader has. */
function ask<T>(question: (reader: Reader) => T | undefined): T | undefined {
  for (const { reader } of sources()) {
    const answer = question(reader);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** A copy, since the game may go on to change what it passed. Reporting must never throw into the game. */
function asJson(value: unknown): ReturnType<typeof parse> {
  try {
    return value === undefined ? undefined : parse(stringify(value));
  } catch {
    return undefined;
  }
}

/** Sets up this frame's readers, and the means by which the game and its maker's probes speak to the harness. */
function installReaders(host: SceneHost): void {
  let commandCount = 0;
  const reporter: HarnessReporter = {
    signal(name, node) {
      const from = typeof node === 'object' ? (node?.name ?? node?.id) : node;
      host.emit({ kind: 'signal', name: String(name), node: from === undefined ? undefined : String(from) });
    },
    command(name, args) {
      commandCount++;
      host.emit({ kind: 'command', name: String(name), args: asJson(args) });
    },
  };
  const probeHost: ProbeHost = {
    ...reporter,
    error: (error) => host.error(error),
    textOn: (image) => textOfImage(image, host.drawing),
  };
  const readers: Reader[] = [
    hookReader(probeHost, () => commandCount),
    ...ENGINES.map((engine) => engine(probeHost)),
    domReader(),
  ];
  const addProbe = (factory: ProbeFactory): void => {
    readers.unshift(Object.assign(factory(probeHost), { declared: true }));
  };
  Object.defineProperty(reporter, 'addProbe', { value: addProbe });
  Object.defineProperty(window, '__HARNESS__', { value: reporter, configurable: true, writable: true });
  noteShadowRoots();
  shareRealm({ view: window, drawing: host.drawing, readers });
}

/** Call it in every frame of the page, before the game's first script. The top frame's scene sees into them all. */
export function installScene(host: SceneHost): Scene {
  installReaders(host);
  const graph = new Graph();
  const watchers = new Map<string, () => void>();
  const watch = (key: string, watcher: () => void): void => {
    if (watchers.has(key)) return;
    watchers.set(key, watcher);
    watcher();
  };
  const conventions = (): Conventions => ask((reader) => reader.conventions?.()) ?? PLAIN;

  const api: SceneApi = {
    conventions,
    absent: (names) =>
      names.filter((name) => !graph.has(name)).map((name) => ({ name, near: nearNames(name, knownNames()) })),
    nodes: (query) => listNodes(query ?? undefined),
    boundsOf,
    visibleText: () => visibleLines().map((line) => line.text),
    targets: (limit) => pressables(limit ?? undefined),
    targetAt: pressableAt,
    commands,
    dispatchCommand: (name, args) => dispatchCommand(name, args ?? undefined),
    invokeInteraction: (target, interaction, args) => invokeInteraction(target, interaction, args ?? undefined),
    firstNonFinite,
    reportSpawns: () => watch('spawns', spawnWatcher(host)),
  };

  return {
    api,
    graph,
    refresh() {
      for (const { reader } of sources()) reader.refresh?.();
      for (const watcher of watchers.values()) watcher();
    },
    state: () => ask((reader) => reader.snapshot?.()),
    game() {
      const game = ask((reader) => reader.game?.());
      if (game === undefined) throw new Error('there is no $game, as no engine was found');
      return game;
    },
    node: (name) => viewOfNode(graph.one(String(name))),
    nodes: (query) => namedOrOfType(String(query)).map(viewOfNode),
    sample(name) {
      const [node] = graph.candidates(name);
      return node && { ...node.position, visible: node.visible, ...(node.text ? { text: node.text } : {}) };
    },
    locate(place, need, evaluate) {
      try {
        if (place.target !== undefined || place.selector !== undefined) return locateTarget(place, need);
        return locatePoint({ ...place, space: place.space ?? conventions().space }, need, evaluate);
      } catch (error) {
        return { missing: (error as Error | undefined)?.message ?? String(error) };
      }
    },
    lines: (selector) => (selector === undefined ? visibleLines() : linesWithin(selector)),
    axis(name) {
      const value = ask((reader) => reader.axis?.(name));
      if (value === undefined) throw new Error(`the game has no axis ${show(name)}`);
      return value;
    },
    listen: (signal) => watch(`signal ${signal}`, signalWatcher(signal)),
  };
}
