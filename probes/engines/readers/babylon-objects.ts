// The nodes and sprites of Babylon.js, and where its cameras show them.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { type Control, type GuiTexture, isControl } from './babylon-gui.ts';
import type { Vector3 } from './matrices.ts';
import { billboard, frontSolid, type Lens, type Solid, throughLens } from './solids.ts';

interface Matrix {
  m: ArrayLike<number>;
}

interface Camera {
  layerMask: number;
  viewport: Rect;
  getViewMatrix(): Matrix;
  getProjectionMatrix(): Matrix;
}

export type Texture = Partial<GuiTexture<Scene>> & { getContext?(): { canvas?: unknown } | null };

interface Material {
  alpha: number;
  wireframe?: boolean;
  disableDepthWrite?: boolean;
  needAlphaBlendingForMesh(mesh: SceneNode): boolean;
  needAlphaTesting(): boolean;
  getActiveTextures(): Texture[];
}

export interface SceneNode {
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

export interface Scene {
  rootNodes: SceneNode[];
  meshes: SceneNode[];
  textures: Texture[];
  spriteManagers?: { sprites: Sprite[] }[];
  activeCamera: Camera | null;
  activeCameras: Camera[] | null;
  getFrameId(): number;
  getEngine(): Engine;
}

export interface Engine {
  scenes?: Scene[];
  getRenderingCanvas(): HTMLCanvasElement | null;
}

export type Item = SceneNode | Sprite | Control<Scene>;

const SPRITE_BOX = { min: { x: -0.5, y: -0.5, z: 0 }, max: { x: 0.5, y: 0.5, z: 0 } };

export const isNode = (item: Item): item is SceneNode => (item as Partial<SceneNode>).computeWorldMatrix !== undefined;

export function sceneOf(item: Item): Scene {
  if (isNode(item)) return item.getScene();
  return isControl<Scene>(item) ? item.host.getScene() : item.manager.scene;
}

export const canvasOf = (scene?: Scene): HTMLCanvasElement | undefined =>
  scene?.getEngine().getRenderingCanvas() ?? undefined;

/** The first camera that draws these layers. */
export function lensOf(scene: Scene, layers = -1): Lens | undefined {
  const cameras = scene.activeCameras?.length ? scene.activeCameras : [scene.activeCamera];
  const camera = cameras.find((each) => each && each.layerMask & layers);
  const canvas = canvasOf(scene);
  if (!camera || !canvas) return undefined;
  const { x, y, width, height } = camera.viewport;
  return {
    view: camera.getViewMatrix().m,
    projection: camera.getProjectionMatrix().m,
    viewport: {
      x: x * canvas.width,
      y: (1 - y - height) * canvas.height,
      width: width * canvas.width,
      height: height * canvas.height,
    },
  };
}

export function isUndrawn(node: SceneNode): boolean {
  if (!node.getTotalVertices?.()) return false;
  const clear = (node.visibility ?? 1) <= 0 || (node.material?.alpha ?? 1) <= 0;
  return node.isVisible === false || clear || !lensOf(node.getScene(), node.layerMask);
}

export function solidOf(item: SceneNode | Sprite): Solid<Item> | undefined {
  const lens = lensOf(sceneOf(item), isNode(item) ? item.layerMask : undefined);
  if (!lens) return undefined;
  const { viewport } = lens;
  if (!isNode(item)) {
    const toClip = billboard(item.position, { x: item.width, y: item.height }, lens);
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
    toClip: throughLens(item.computeWorldMatrix().m, lens),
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

export function meshTest(node: SceneNode): (point: Point) => Item | undefined {
  const drawn = node.getScene().meshes.filter((mesh) => mesh.isEnabled() && !isUndrawn(mesh));
  const solids = (meshes: SceneNode[]): Solid<Item>[] => meshes.flatMap((mesh) => solidOf(mesh) ?? []);
  const isOwn = (mesh: SceneNode): boolean => mesh === node || mesh.isDescendantOf(node);
  // A later rendering group is drawn over the earlier ones, whatever its depth.
  const rivals = drawn.filter((mesh) => !isOwn(mesh) && (mesh.renderingGroupId ?? 0) >= (node.renderingGroupId ?? 0));
  return frontSolid<Item>(node, solids(drawn.filter(isOwn)), solids(rivals));
}
