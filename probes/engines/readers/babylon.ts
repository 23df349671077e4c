import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { contains } from '../page/rects.ts';
import type { Reader } from '../realm.ts';
import {
  blocksPresses,
  boundsOfControl,
  type Control,
  type GuiTexture,
  hidesControl,
  isControl,
  shownControls,
} from './babylon-gui.ts';
import { onAssigned, textOrNothing } from './discover.ts';
import { billboard, boundsOfSolid, frontSolid, matrixOf, type Solid, toCanvas, type Vector3 } from './solids.ts';
import { frontTaker } from './stacking.ts';

interface Matrix {
  m: ArrayLike<number>;
}

interface Camera {
  layerMask: number;
  viewport: Rect;
  getViewMatrix(): Matrix;
  getProjectionMatrix(): Matrix;
}

type Texture = Partial<GuiTexture<Scene>> & { getContext?(): { canvas?: unknown } | null };

interface Material {
  alpha: number;
  wireframe?: boolean;
  disableDepthWrite?: boolean;
  needAlphaBlendingForMesh(mesh: SceneNode): boolean;
  needAlphaTesting(): boolean;
  getActiveTextures(): Texture[];
}

interface SceneNode {
  id: string;
  name: unknown;
  _children: SceneNode[] | null;
  isVisible?: boolean;
  isPickable?: boolean;
  visibility?: number;
  layerMask?: number;
  renderingGroupId?: number;
  material?: Material | null;
  skeleton?: unknown;
  hasThinInstances?: boolean;
  getScene(): Scene;
  getClassName(): string;
  isEnabled(withAncestors?: boolean): boolean;
  isDescendantOf(node: SceneNode): boolean;
  computeWorldMatrix(): Matrix;
  getTotalVertices?(): number;
  getBoundingInfo(): { minimum: Vector3; maximum: Vector3 };
  getVerticesData(kind: 'position'): ArrayLike<number> | null;
  getIndices(): ArrayLike<number> | null;
}

interface Sprite {
  name: unknown;
  manager: { scene: Scene };
  position: Vector3;
  width: number;
  height: number;
  isVisible: boolean;
  isPickable: boolean;
  color: { a: number };
}

interface Scene {
  rootNodes: SceneNode[];
  meshes: SceneNode[];
  textures: Texture[];
  spriteManagers?: { sprites: Sprite[] }[];
  activeCamera: Camera | null;
  activeCameras: Camera[] | null;
  getFrameId(): number;
  getEngine(): Engine;
}

interface Engine {
  scenes?: Scene[];
  getRenderingCanvas(): HTMLCanvasElement | null;
}

type Item = SceneNode | Sprite | Control<Scene>;

const SPRITE_BOX = { min: { x: -0.5, y: -0.5, z: 0 }, max: { x: 0.5, y: 0.5, z: 0 } };

const isNode = (item: Item): item is SceneNode => (item as Partial<SceneNode>).computeWorldMatrix !== undefined;

function sceneOf(item: Item): Scene {
  if (isNode(item)) return item.getScene();
  return isControl<Scene>(item) ? item.host.getScene() : item.manager.scene;
}

const canvasOf = (scene?: Scene): HTMLCanvasElement | undefined => scene?.getEngine().getRenderingCanvas() ?? undefined;

/** The first camera that draws these layers. */
function lensOf(scene: Scene, layers = -1): { view: DOMMatrix; projection: DOMMatrix; viewport: Rect } | undefined {
  const cameras = scene.activeCameras?.length ? scene.activeCameras : [scene.activeCamera];
  const camera = cameras.find((each) => each && each.layerMask & layers);
  const canvas = canvasOf(scene);
  if (!camera || !canvas) return undefined;
  const { x, y, width, height } = camera.viewport;
  return {
    view: matrixOf(camera.getViewMatrix().m),
    projection: matrixOf(camera.getProjectionMatrix().m),
    viewport: {
      x: x * canvas.width,
      y: (1 - y - height) * canvas.height,
      width: width * canvas.width,
      height: height * canvas.height,
    },
  };
}

function isUndrawn(node: SceneNode): boolean {
  if (!node.getTotalVertices?.()) return false;
  const clear = (node.visibility ?? 1) <= 0 || (node.material?.alpha ?? 1) <= 0;
  return node.isVisible === false || clear || !lensOf(node.getScene(), node.layerMask);
}

function solidOf(item: SceneNode | Sprite): Solid<Item> | undefined {
  const lens = lensOf(sceneOf(item), isNode(item) ? item.layerMask : undefined);
  if (!lens) return undefined;
  const { view, projection, viewport } = lens;
  if (!isNode(item)) {
    const { x, y, z } = item.position;
    const toClip = billboard(projection, view.transformPoint({ x, y, z }), { x: item.width, y: item.height });
    return { owner: item, box: SPRITE_BOX, toClip, viewport, opaque: false };
  }
  if (!item.getTotalVertices?.()) return undefined;
  const { material, visibility = 1 } = item;
  const { minimum: min, maximum: max } = item.getBoundingInfo();
  const rigid = !item.skeleton && !item.hasThinInstances;
  const seeThrough =
    material &&
    (material.needAlphaBlendingForMesh(item) ||
      material.needAlphaTesting() ||
      material.wireframe ||
      material.disableDepthWrite);
  return {
    owner: item,
    box: { min, max },
    toClip: projection.multiply(view).multiply(matrixOf(item.computeWorldMatrix().m)),
    viewport,
    // Picking passes through a mesh that is not pickable.
    opaque: rigid && visibility >= 1 && !seeThrough && item.isPickable !== false,
    triangles() {
      const [positions, indices] = [item.getVerticesData('position'), item.getIndices()];
      if (!rigid || !positions || !indices?.length) return undefined;
      const corner = (index: number): Vector3 => {
        const at = (indices[index] as number) * 3;
        return { x: positions[at] as number, y: positions[at + 1] as number, z: positions[at + 2] as number };
      };
      return { count: Math.floor(indices.length / 3), corner, winding: 0 };
    },
  };
}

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

function meshAt(node: SceneNode, point: Point): Item | undefined {
  const drawn = node.getScene().meshes.filter((mesh) => mesh.isEnabled() && !isUndrawn(mesh));
  const solids = (meshes: SceneNode[]): Solid<Item>[] => meshes.flatMap((mesh) => solidOf(mesh) ?? []);
  const isOwn = (mesh: SceneNode): boolean => mesh === node || mesh.isDescendantOf(node);
  // A later rendering group is drawn over the earlier ones, whatever its depth.
  const rivals = drawn.filter((mesh) => !isOwn(mesh) && (mesh.renderingGroupId ?? 0) >= (node.renderingGroupId ?? 0));
  return frontSolid<Item>(node, solids(drawn.filter(isOwn)), solids(rivals), point);
}

function column(node: SceneNode, index: number): Vector3 {
  const [x = 0, y = 0, z = 0] = Array.from(node.computeWorldMatrix().m).slice(index * 4);
  return { x, y, z };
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
      if (isNode(item)) return column(item, 3);
      if (!isControl(item)) return { x: item.position.x, y: item.position.y, z: item.position.z };
      const { left, top, width, height } = item._currentMeasure;
      return { x: left + width / 2, y: top + height / 2 };
    },
    forward: (item) => (isNode(item) ? column(item, 2) : undefined),
    bounds: boundsOf,
    canvas: (item) => canvasOf(item ? sceneOf(item) : live[0]),
    text(item) {
      if (!isNode(item)) return textOrNothing((item as Control).text);
      return item.material?.getActiveTextures().map(textOfTexture).find(Boolean);
    },
    pressable(item) {
      if (isControl(item)) return blocksPresses(item) && item.isEnabled;
      return item.isPickable === true && (!isNode(item) || Boolean(item.getTotalVertices?.()));
    },
    hit(item, point) {
      const controls = controlsAt(sceneOf(item), point);
      if (isControl(item)) return frontTaker(reader, item, controls, () => false);
      return controls.at(-1) ?? (isNode(item) ? meshAt(item, point) : item);
    },
    fromWorld(point) {
      const lens = live[0] && lensOf(live[0]);
      return lens && toCanvas(lens.projection.multiply(lens.view).transformPoint(point), lens.viewport);
    },
  };
  return reader;
}
