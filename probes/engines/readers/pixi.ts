import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Point, Rect, Size } from '../../../harness/model/geometry.ts';
import { collect } from '../graph.ts';
import { lineage } from '../lineage.ts';
import { area, mapRect } from '../page/rects.ts';
import type { Outline, Reader } from '../realm.ts';
import { isAlike } from '../skipping.ts';
import { onAssigned } from './discover.ts';
import {
  type Container,
  globalBounds,
  inWorld,
  isDisabled,
  isInLayer,
  isPressable,
  isWorld,
  nameOf,
  panelOf,
  typeOf,
} from './pixi-objects.ts';
import { frontTaker } from './stacking.ts';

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

function nextAlike(nodes: readonly Container[], from: number, outline: Outline): number {
  let at = from;
  for (; at < nodes.length; at++) {
    const node = nodes[at];
    if (!node || node.children?.length || isAlike(nameOf(node), outline) || isAlike(typeOf(node), outline)) break;
  }
  return at;
}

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
      if (drawn && !drawn.parent && !drawn.destroyed) found.set(drawn, renderer);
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
  const onCanvas = (rect: Rect, node: Container): Rect => {
    const resolution = resolutionOf(rendererOf(node));
    return mapRect(rect, (point) => scaled(point, resolution));
  };

  const reader: Reader<Container> = {
    engine: 'pixi',
    game: () => [...applications].at(-1) ?? [...renderers].at(-1),
    roots: () => (applications.size + renderers.size === 0 ? [] : [...stages().keys()]),
    children: (node) => node.children,
    name: nameOf,
    type: typeOf,
    nextAlike,
    hides: ({ visible, renderable, alpha, scale }) => !visible || !renderable || alpha <= 0 || scale.x * scale.y === 0,
    position: (node) => inWorld(node, { x: 0, y: 0 }),
    forward(node) {
      const [from, to] = [inWorld(node, { x: 0, y: 0 }), inWorld(node, { x: 1, y: 0 })];
      return { x: to.x - from.x, y: to.y - from.y };
    },
    bounds(node) {
      const bounds = globalBounds(node);
      return bounds && onCanvas(bounds, node);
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
    whyDisabled: (node) => (isDisabled(node) ? 'is disabled' : undefined),
    panel(node) {
      const bounds = panelOf(node);
      return bounds && { bounds: onCanvas(bounds, node), isOver: (behind) => !isInLayer(behind) };
    },
    hitTest(node) {
      const renderer = rendererOf(node);
      const boundary = renderer?.events?.rootBoundary;
      if (!boundary) return () => node;
      // As PixiJS does before each event.
      boundary.rootTarget = lineage(node).at(-1) as Container;
      return frontTaker(reader, node, {
        takersAt(point) {
          const { x, y } = scaled(point, 1 / resolutionOf(renderer));
          const taker = boundary.hitTest(x, y);
          return taker ? [taker] : [];
        },
        isBlank: (each) => each.alpha === 0 || area(each.getBounds()) === 0,
      });
    },
    fromWorld(point) {
      const [named] = collect((node) => isWorld(node as Container), [{ reader, view: window }]);
      const world = (named?.raw as Container | undefined) ?? reader.roots()[0];
      return world && scaled(world.toGlobal(point), resolutionOf(rendererOf(world)));
    },
  };
  return reader;
}
