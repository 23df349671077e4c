import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { contains } from '../page/rects.ts';
import type { Reader } from '../realm.ts';
import {
  blocksPresses,
  boundsOfControl,
  type Control,
  hidesControl,
  isControl,
  isDisabled,
  isPanel,
  shownControls,
} from './babylon-gui.ts';
import {
  canvasOf,
  type Engine,
  type Item,
  isNode,
  isUndrawn,
  lensOf,
  meshTest,
  type Scene,
  sceneOf,
  solidOf,
  type Texture,
} from './babylon-objects.ts';
import { onAssigned, textOrNothing } from './discover.ts';
import { column } from './matrices.ts';
import { boundsOfSolid, project } from './solids.ts';
import { frontTaker } from './stacking.ts';

const screenGuis = (scene: Scene): Control<Scene>[] =>
  scene.textures.flatMap(({ rootContainer, layer }) => (rootContainer && layer ? [rootContainer] : []));

function boundsOf(item: Item): Rect | null | undefined {
  const canvas = canvasOf(sceneOf(item));
  if (isControl<Scene>(item)) return canvas && boundsOfControl(item, canvas);
  const solid = solidOf(item);
  return solid && boundsOfSolid(solid);
}

function controlsAt(scene: Scene, point: Point): Item[] {
  const isThere = (control: Control<Scene>): boolean => {
    const bounds = boundsOf(control);
    return !!bounds && contains(bounds, point);
  };
  return screenGuis(scene).flatMap(shownControls).filter(blocksPresses).filter(isThere);
}

export function babylonReader(host: ProbeHost): Reader<Item> {
  const engines: Engine[] = [];
  onAssigned<Engine>('_activeRenderLoops', (engine) => engines.push(engine));

  // Games keep scenes that they do not draw, such as a menu during play. Those drawn last are the game.
  const framesDrawn = new WeakMap<Scene, number>();
  let live: Scene[] = [];

  const textOfTexture = (texture: Texture): string | undefined => {
    if (!texture.rootContainer) return host.textOn(texture.getContext?.()?.canvas);
    return shownControls(texture.rootContainer)
      .flatMap(({ text }) => textOrNothing(text) ?? [])
      .join(' ');
  };

  const reader: Reader<Item> = {
    engine: 'babylon',
    refresh() {
      if (engines.length === 0) return;
      const scenes = engines.flatMap((engine) => engine.scenes ?? []);
      const drawn = scenes.filter((scene) => scene.getFrameId() > (framesDrawn.get(scene) ?? 0));
      for (const scene of drawn) framesDrawn.set(scene, scene.getFrameId());
      live = drawn.length > 0 ? drawn : live.filter((scene) => scenes.includes(scene));
    },
    game: () => live[0],
    roots() {
      const groups = live.flatMap((scene): Item[][] => [
        scene.rootNodes,
        ...(scene.spriteManagers ?? []).map(({ sprites }) => sprites),
        screenGuis(scene),
      ]);
      return ([] as Item[]).concat(...groups);
    },
    children: (item) => (isNode(item) ? (item._children ?? undefined) : (item as Control<Scene>).children),
    // An id is the name unless the game sets it, and then it would not be found in any case.
    id: (item) => (isNode(item) && item.id !== item.name ? textOrNothing(item.id) : undefined),
    name: (item) => textOrNothing(item.name),
    type: (item) => (isNode(item) || isControl(item) ? item.getClassName() : 'Sprite'),
    hides(item) {
      if (isNode(item)) return !item.isEnabled(false);
      return isControl(item) ? hidesControl(item) : !item.isVisible || item.color.a <= 0;
    },
    undrawn: (item) => isNode(item) && isUndrawn(item),
    position(item) {
      if (isNode(item)) return column(item.computeWorldMatrix().m, 3);
      if (!isControl(item)) return item.position;
      const { left, top, width, height } = item._currentMeasure;
      return { x: left + width / 2, y: top + height / 2 };
    },
    forward: (item) => (isNode(item) ? column(item.computeWorldMatrix().m, 2) : undefined),
    bounds: boundsOf,
    canvas: (item) => canvasOf(item ? sceneOf(item) : live[0]),
    text(item) {
      if (!isNode(item)) return textOrNothing((item as Control).text);
      return item.material?.getActiveTextures().map(textOfTexture).find(Boolean);
    },
    pressable(item) {
      if (isControl(item)) return blocksPresses(item);
      return item.isPickable === true && (!isNode(item) || Boolean(item.getTotalVertices?.()));
    },
    whyDisabled: (item) => (isControl(item) && isDisabled(item) ? 'is disabled' : undefined),
    panel(item) {
      const bounds = isControl(item) && isPanel(item) && boundsOf(item);
      // A whole GUI may be drawn behind the meshes.
      return bounds ? { bounds, isOver: (behind) => isControl(behind) && behind.host === item.host } : undefined;
    },
    hitTest(item) {
      const takersAt = (point: Point): Item[] => controlsAt(sceneOf(item), point);
      if (isControl(item)) return frontTaker(reader, item, { takersAt });
      const meshAt = isNode(item) ? meshTest(item) : () => item;
      return (point) => takersAt(point).at(-1) ?? meshAt(point);
    },
    fromWorld: (point) => project(point, live[0] && lensOf(live[0])),
  };
  return reader;
}
