import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Point, Rect, Size } from '../../../harness/model/geometry.ts';
import { collect } from '../graph.ts';
import { area, clip, mapRect } from '../page/rects.ts';
import type { Reader } from '../realm.ts';
import { onAssigned, textOrNothing } from './discover.ts';
import { frontTaker } from './stacking.ts';

interface Texture {
  label?: string;
  _source?: { resource?: unknown };
  /** Before PixiJS 8. */
  textureCacheIds?: string[];
  baseTexture?: { resource?: { source?: unknown } };
}

interface Container {
  parent: Container | null;
  children?: Container[];
  label?: unknown;
  name?: unknown;
  visible: boolean;
  renderable: boolean;
  alpha: number;
  scale: Point;
  interactive?: boolean;
  eventMode?: string;
  hitArea?: (Partial<Rect> & { getBounds?(): Rect }) | null;
  mask?: (Container & { bounds?: Rect }) | null;
  _maskOptions?: { inverse?: boolean };
  text?: unknown;
  gotoAndPlay?: unknown;
  /** PixiJS 8's cheap way to the texture. */
  _texture?: Texture;
  /** PixiJS 8 only. */
  groupTransform?: unknown;
  renderPipeId?: string;
  getBounds(): Rect;
  toGlobal(point: Point): Point;
  toLocal(point: Point): Point;
}

interface Renderer {
  screen?: Size;
  canvas?: HTMLCanvasElement;
  view?: HTMLCanvasElement | null;
  lastObjectRendered?: Container | null;
  _lastObjectRendered?: Container | null;
  events?: { rootBoundary?: { rootTarget: Container; hitTest(x: number, y: number): Container | null } };
}

interface Application {
  stage?: Container | null;
  renderer?: Renderer | null;
}

const TYPES: Record<string, string> = { htmlText: 'HTMLText', particle: 'ParticleContainer' };
/** Before PixiJS 8, a class is known by a member that only it has. */
const TELLTALES = [
  ['fontName', 'BitmapText'],
  ['updateText', 'Text'],
  ['tilePosition', 'TilingSprite'],
  ['beginFill', 'Graphics'],
  ['anchor', 'Sprite'],
  ['geometry', 'Mesh'],
] as const;
/** PixiJS has no camera: games move a container, and these are the names that they give it. */
const WORLD = /^(world|camera|viewport)$/i;

function memoised(compute: (key: string) => string): (key: string) => string {
  const answers = new Map<string, string>();
  return (key) => answers.get(key) ?? (answers.set(key, compute(key)).get(key) as string);
}

const typeOfPipe = memoised((pipe) => TYPES[pipe] ?? pipe.charAt(0).toUpperCase() + pipe.slice(1));

/** A frame's name as it is, or a file's without its folder, its extension and a bundler's hash. */
const nameOfTexture = memoised((key) => {
  if (/^(pixiid_|data:|blob:|EMPTY$|WHITE$)/.test(key)) return '';
  if (!/^(\w+:|\.*\/)/.test(key)) return key;
  const stem = key.replace(/[?#].*/, '').replace(/^.*\/|\.\w+$/g, '');
  return stem.replace(/-(?=.{0,7}[A-Z])[\w-]{8}$/, '');
});

function typeOf(node: Container): string {
  if (node.groupTransform && !node.renderPipeId) return 'Container';
  if (node.gotoAndPlay) return 'AnimatedSprite';
  if (node.renderPipeId) return typeOfPipe(node.renderPipeId);
  return TELLTALES.find(([member]) => member in node)?.[1] ?? 'Container';
}

function nameOf(node: Container): string | undefined {
  // PixiJS 8 warns when `name` is read, and labels some nodes with their class.
  const given = textOrNothing(node.groupTransform ? node.label : node.name);
  if (given && given !== 'Sprite' && given !== 'Graphics' && given !== 'TilingSprite') return given;
  const key = node._texture?.label ?? node._texture?.textureCacheIds?.[0];
  return key ? nameOfTexture(key) : undefined;
}

function lineage(node: Container): Container[] {
  return node.parent ? [node, ...lineage(node.parent)] : [node];
}

const isWorld = (node: Container): boolean => 'worldScreenWidth' in node || WORLD.test(nameOf(node) ?? '');

/** A point of a node's own space, in the world that the node is in. */
function inWorld(node: Container, point: Point): Point {
  const ancestors = lineage(node).slice(1);
  const global = node.toGlobal(point);
  const { x, y } = (ancestors.find(isWorld) ?? ancestors.at(-1))?.toLocal(global) ?? global;
  return { x, y };
}

function maskOf({ mask, _maskOptions }: Container): Rect | undefined {
  if (!mask?.getBounds || _maskOptions?.inverse) return undefined;
  // PixiJS 8 leaves masks out of every measurement but their own `bounds`.
  return mask.bounds ? mapRect(mask.bounds, (point) => mask.toGlobal(point)) : mask.getBounds();
}

/** In the renderer's units. */
function globalBounds(node: Container): Rect | null | undefined {
  const hitArea = node.hitArea?.getBounds?.() ?? node.hitArea;
  const drawn = node.getBounds();
  const own = area(drawn) > 0 || !hitArea?.width ? drawn : mapRect(hitArea as Rect, (point) => node.toGlobal(point));
  if (area(own) === 0) return undefined;
  let shown: Rect | undefined = { x: own.x, y: own.y, width: own.width, height: own.height };
  for (const opening of lineage(node).map(maskOf)) {
    if (shown && opening && area(opening) > 0) shown = clip(shown, opening);
  }
  return shown ?? null;
}

const isPressable = ({ eventMode, interactive }: Container): boolean =>
  eventMode === undefined ? interactive === true : eventMode === 'static' || eventMode === 'dynamic';

/** PixiJS 8, and earlier versions back to 5. */
export function pixiReader(host: ProbeHost): Reader<Container> {
  const applications = new Set<Application>();
  const renderers = new Set<Renderer>();
  Object.assign(globalThis, {
    __PIXI_APP_INIT__: (application: Application) => applications.add(application),
    __PIXI_RENDERER_INIT__: (renderer: Renderer) => renderers.add(renderer),
  });
  // Earlier versions announce nothing.
  onAssigned<Application>('queueResize', (application) => 'stage' in application && applications.add(application));
  onAssigned<Renderer>('_lastObjectRendered', (renderer) => renderers.add(renderer));
  onAssigned<{ renderer?: Renderer }>('lastObjectRendered', ({ renderer }) => renderer && renderers.add(renderer));

  const stages = (): Map<Container, Renderer> => {
    const found = new Map<Container, Renderer>();
    for (const { stage, renderer } of applications) if (stage && renderer) found.set(stage, renderer);
    for (const renderer of renderers) {
      const drawn = renderer.view && (renderer._lastObjectRendered ?? renderer.lastObjectRendered);
      if (drawn && !drawn.parent) found.set(drawn, renderer);
    }
    return found;
  };
  const rendererOf = (node?: Container): Renderer | undefined =>
    node ? stages().get(lineage(node).at(-1) as Container) : [...stages().values()][0];
  const canvasOf = (renderer?: Renderer): HTMLCanvasElement | undefined =>
    renderer?.canvas ?? renderer?.view ?? undefined;
  /** Canvas pixels to one of the renderer's units. */
  const resolutionOf = (renderer?: Renderer): number =>
    (canvasOf(renderer)?.width ?? 1) / (renderer?.screen?.width ?? 1);
  const scaled = ({ x, y }: Point, by: number): Point => ({ x: x * by, y: y * by });

  const reader: Reader<Container> = {
    engine: 'pixi',
    game: () => [...applications].at(-1) ?? [...renderers].at(-1),
    roots: () => (applications.size + renderers.size === 0 ? [] : [...stages().keys()]),
    children: (node) => node.children,
    name: nameOf,
    type: typeOf,
    hides: ({ visible, renderable, alpha, scale }) => !visible || !renderable || alpha <= 0 || scale.x * scale.y === 0,
    position: (node) => inWorld(node, { x: 0, y: 0 }),
    forward(node) {
      const [from, to] = [inWorld(node, { x: 0, y: 0 }), inWorld(node, { x: 1, y: 0 })];
      return { x: to.x - from.x, y: to.y - from.y };
    },
    bounds(node) {
      const bounds = globalBounds(node);
      const resolution = resolutionOf(rendererOf(node));
      return bounds && mapRect(bounds, (point) => scaled(point, resolution));
    },
    canvas: (node) => canvasOf(rendererOf(node)),
    text(node) {
      if (typeof node.text === 'string') {
        return node.renderPipeId === 'htmlText'
          ? node.text.replace(/<br\W*>/g, ' ').replace(/<[^>]*>/g, '')
          : node.text;
      }
      const texture = node._texture;
      return host.textOn(texture?._source ? texture._source.resource : texture?.baseTexture?.resource?.source);
    },
    pressable: (node) => node.parent !== null && isPressable(node),
    hit(node, point) {
      const renderer = rendererOf(node);
      const boundary = renderer?.events?.rootBoundary;
      if (!boundary) return node;
      // As PixiJS does before each event.
      boundary.rootTarget = lineage(node).at(-1) as Container;
      const { x, y } = scaled(point, 1 / resolutionOf(renderer));
      const taker = boundary.hitTest(x, y);
      return frontTaker(reader, node, taker ? [taker] : [], (each) => each.alpha === 0 || area(each.getBounds()) === 0);
    },
    fromWorld(point) {
      const [named] = collect((node) => isWorld(node as Container), [{ reader, view: window }]);
      const world = (named?.raw as Container | undefined) ?? reader.roots()[0];
      return world && scaled(world.toGlobal(point), resolutionOf(rendererOf(world)));
    },
  };
  return reader;
}
