import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Size } from '../../../harness/model/geometry.ts';
import type { JsonObject } from '../../../harness/model/json.ts';
import type { Conventions } from '../../../harness/model/nodes.ts';
import { apply } from '../../natives.ts';
import { union } from '../page/rects.ts';
import { Surface } from '../page/surface.ts';
import type { Reader } from '../realm.ts';
import { textOrNothing } from './discover.ts';
import { placing } from './matrices.ts';
import { boundsOfAll, type Lens, project } from './solids.ts';
import { axisOf, type Camera, lensOf, type Object3D, positionOf, solidsOf } from './three-objects.ts';

interface Interactive {
  getInteractions?(): (string | { name: string })[];
  invokeInteraction?(name: string, args?: JsonObject): boolean;
}

interface Commands {
  log: readonly { name: string; status: string; args?: JsonObject }[];
  list(): (string | { name: string })[];
  dispatch(name: string, args?: JsonObject): boolean;
}

interface SceneService {
  commands?: Commands;
  getUICamera(): Camera | null;
  getActiveCamera(): { camera: Camera } | null;
  getLogicalCameraSize(): Size;
}

interface Pix3Node extends Object3D, Interactive {
  nodeId: string;
  scene?: SceneService;
  input?: { getAxis(name: string): number };
  components?: Interactive[];
  opacity?: number;
  enabled?: boolean;
  isCanvasLayer?: boolean;
  getDisplayText?(): string;
  connect?(signal: string, owner: unknown, listener: () => void): void;
}

interface ScriptError {
  phase: string;
  message: string;
  stack?: string;
  nodeName?: string;
}

const CONVENTIONS: Conventions = {
  space: 'world',
  durations: { tap: 700, key: 500, keys: 500, hover: 800 },
  afterInputMs: 300,
  beforeExpectMs: 150,
};

const runtime = globalThis as { __PIX3_RUNTIME_SCENE__?: Object3D };

/** Between two scenes the global is there, with no value. */
export const isPix3Game = (): boolean => '__PIX3_RUNTIME_SCENE__' in runtime;

const isNode = (object: Object3D): object is Pix3Node => 'nodeId' in object;
const nodesIn = (parent?: Object3D): Pix3Node[] => parent?.children.filter(isNode) ?? [];
const roots = (): Pix3Node[] => nodesIn(runtime.__PIX3_RUNTIME_SCENE__);
const firstRoot = (): Pix3Node | undefined => runtime.__PIX3_RUNTIME_SCENE__?.children.find(isNode);
const nameOf = (entry: string | { name: string }): string => (typeof entry === 'string' ? entry : entry.name);

function isUnder(node: Object3D | null, test: (each: Pix3Node) => unknown): boolean {
  return node !== null && ((isNode(node) && Boolean(test(node))) || isUnder(node.parent, test));
}

function lensThrough(camera: Camera | null | undefined): Lens | undefined {
  return camera ? lensOf(camera, Surface.largest([window]).extent) : undefined;
}

function lensFor(node: Pix3Node): Lens | undefined {
  const { scene } = node;
  if (scene && isUnder(node, (each) => each.isCanvasLayer)) {
    const { width, height } = scene.getLogicalCameraSize();
    const projection = placing({ x: 2 / width, y: 2 / height });
    return { view: placing({ x: 1, y: 1 }), projection, viewport: Surface.largest([window]).extent };
  }
  const camera3D = isUnder(node, ({ type }) => type.endsWith('2D')) ? undefined : scene?.getActiveCamera()?.camera;
  return lensThrough(camera3D ?? scene?.getUICamera());
}

/** The node itself, or the component, that offers each interaction. */
function offersOf(node: Pix3Node): Map<string, Interactive> {
  const owners = [node, ...(node.components ?? [])].reverse();
  return new Map(owners.flatMap((owner) => (owner.getInteractions?.() ?? []).map((each) => [nameOf(each), owner])));
}

export function pix3Reader(host: ProbeHost): Reader<Pix3Node> {
  Object.assign(globalThis, {
    __PIX3_SCRIPT_ERROR_SINK__({ phase, message, stack, nodeName }: ScriptError): void {
      const error = new Error(`${message} (in ${phase}${nodeName ? ` of ${nodeName}` : ''})`);
      host.error(Object.assign(error, { stack: stack ?? '' }));
    },
  });

  const seen = new WeakSet<object>();
  const readJournal = ({ log }: Commands): void => {
    for (const entry of log) {
      if (!seen.has(entry) && entry.status === 'ok') host.command(entry.name, entry.args);
      seen.add(entry);
    }
  };
  /** The journal is a short ring, and a command that changes the scene wipes it, so it is read after each dispatch. */
  const follow = (commands: Commands): void => {
    seen.add(commands);
    const { dispatch } = commands;
    let depth = 0;
    commands.dispatch = function (...args) {
      depth++;
      try {
        return apply(dispatch, this, args);
      } finally {
        // The entry of a command that is still running says `ok` until it fails.
        if (--depth === 0) readJournal(commands);
      }
    };
  };
  const commands = (): Commands | undefined => firstRoot()?.scene?.commands;

  const ownBounds = (node: Pix3Node, lens: Lens): ReturnType<typeof boundsOfAll> =>
    boundsOfAll(solidsOf(node, lens, isNode));

  return {
    engine: 'pix3',
    conventions: () => (isPix3Game() ? CONVENTIONS : undefined),
    game: () => firstRoot()?.scene,
    refresh() {
      const registry = commands();
      if (!registry) return;
      if (!seen.has(registry)) follow(registry);
      readJournal(registry);
    },
    roots,
    children: nodesIn,
    id: (node) => node.nodeId,
    name: (node) => textOrNothing(node.name),
    type: (node) => node.type,
    hides: (node) => !node.visible || (node.opacity ?? 1) <= 0,
    position: positionOf,
    forward: (node) => axisOf(node, 1),
    bounds(node) {
      const lens = lensFor(node);
      const own = lens && ownBounds(node, lens);
      if (!lens || own !== undefined) return own;
      // A tap on a container lands on its origin, so that is part of it.
      const origin = project(positionOf(node), lens);
      return union([boundsOfAll(solidsOf(node, lens)), origin && { ...origin, width: 0, height: 0 }]) ?? null;
    },
    anchor(node) {
      const lens = lensFor(node);
      return lens && ownBounds(node, lens) === undefined ? project(positionOf(node), lens) : undefined;
    },
    text: (node) => textOrNothing(node.getDisplayText?.()),
    pressable: (node) => node.enabled !== false && node.type !== 'Label2D' && offersOf(node).size > 0,
    whyDisabled: (node) => (node.enabled === false && offersOf(node).size > 0 ? 'is disabled' : undefined),
    interactions: (node) => [...offersOf(node).keys()],
    invoke: (node, name, args) => offersOf(node).get(name)?.invokeInteraction?.(name, args) ?? false,
    listen: (node, signal) => node.connect?.(signal, host, () => host.signal(signal, node.nodeId)),
    axis: (name) => firstRoot()?.input?.getAxis(name),
    actions: () => commands()?.list() ?? [],
    action: (name, args) => commands()?.dispatch(name, args),
    fromWorld: (point) => project(point, lensThrough(firstRoot()?.scene?.getUICamera())),
  };
}
