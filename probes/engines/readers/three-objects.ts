// three.js objects, as the readers of three.js and of Pix3 see them. Nothing here changes them.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { column, invert, multiply, transform, type Vector3 } from './matrices.ts';
import { type Box, billboard, type Lens, type Solid, type Triangles, throughLens } from './solids.ts';

interface Matrix4 {
  elements: number[];
  clone(): Matrix4;
  compose(position: unknown, quaternion: unknown, scale: unknown): Matrix4;
  premultiply(other: Matrix4): Matrix4;
  determinant(): number;
}

interface Attribute {
  count: number;
  version?: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

export interface Material {
  visible: boolean;
  opacity: number;
  transparent: boolean;
  alphaTest: number;
  depthTest: boolean;
  depthWrite: boolean;
  colorWrite: boolean;
  wireframe?: boolean;
  side: number;
  sizeAttenuation?: boolean;
  map?: { image?: unknown } | null;
}

export interface Object3D {
  name: unknown;
  type: string;
  visible: boolean;
  parent: Object3D | null;
  children: Object3D[];
  position: Vector3;
  quaternion: unknown;
  scale: Vector3;
  matrix: Matrix4;
  matrixWorld: Matrix4;
  matrixAutoUpdate: boolean;
  matrixWorldAutoUpdate?: boolean;
  layers: { mask: number };
  geometry?: { attributes?: { position?: Attribute }; index: Attribute | null };
  material?: Material | Material[];
  center?: Point;
  /** Of an instanced or skinned mesh, once something has asked for it. */
  boundingBox?: Box | null;
  /** Of an instanced mesh. */
  count?: number;
  instanceMatrix?: { array: Float32Array };
  text?: unknown;
  isScene?: boolean;
  isCamera?: boolean;
  isMesh?: boolean;
  isSprite?: boolean;
  isInstancedMesh?: boolean;
  isBatchedMesh?: boolean;
  isSkinnedMesh?: boolean;
}

export interface Camera extends Object3D {
  projectionMatrix: Matrix4;
}

/** Worked out afresh: the engine's own is as old as the last draw, and updating it would change what the game reads. */
function worldMatrix(object: Object3D): Matrix4 {
  if (object.matrixWorldAutoUpdate === false) return object.matrixWorld.clone();
  const local = object.matrix.clone();
  if (object.matrixAutoUpdate) local.compose(object.position, object.quaternion, object.scale);
  return object.parent ? local.premultiply(worldMatrix(object.parent)) : local;
}

export const axisOf = (object: Object3D, index: 0 | 1 | 2): Vector3 => column(worldMatrix(object).elements, index);

export const positionOf = (object: Object3D): Vector3 => column(worldMatrix(object).elements, 3);

export function lensOf(camera: Camera, viewport: Rect): Lens {
  return { view: invert(worldMatrix(camera).elements), projection: camera.projectionMatrix.elements, viewport };
}

export const materialsOf = (object: Object3D): Material[] => {
  const material = object.material ?? [];
  return Array.isArray(material) ? material : [material];
};

export const isInvisible = ({ visible, transparent, opacity }: Material): boolean =>
  !visible || (transparent && opacity <= 0);

const isOpaque = (material: Material): boolean =>
  material.visible &&
  material.colorWrite &&
  material.depthWrite &&
  !material.transparent &&
  !material.wireframe &&
  !material.alphaTest;

const vertexOf = (from: Attribute, at: number): Vector3 => ({ x: from.getX(at), y: from.getY(at), z: from.getZ(at) });

const boxes = new WeakMap<Attribute, { version?: number; box: Box }>();

function boxOf(positions: Attribute): Box {
  const known = boxes.get(positions);
  if (known && known.version === positions.version) return known.box;
  const [min, max] = [vertexOf(positions, 0), vertexOf(positions, 0)];
  for (let index = 1; index < positions.count; index++) {
    const vertex = vertexOf(positions, index);
    for (const axis of ['x', 'y', 'z'] as const) {
      min[axis] = Math.min(min[axis], vertex[axis]);
      max[axis] = Math.max(max[axis], vertex[axis]);
    }
  }
  boxes.set(positions, { version: positions.version, box: { min, max } });
  return { min, max };
}

function spriteSolid(sprite: Object3D, lens: Lens): Solid<Object3D> {
  const position = positionOf(sprite);
  // Unless it shrinks with distance, it is stretched by as much as perspective shrinks it.
  const keepsSize = materialsOf(sprite)[0]?.sizeAttenuation === false;
  const stretch = keepsSize ? transform(lens.projection, transform(lens.view, position)).w : 1;
  const length = ({ x, y, z }: Vector3): number => Math.hypot(x, y, z) * stretch;
  const toClip = billboard(position, { x: length(axisOf(sprite, 0)), y: length(axisOf(sprite, 1)) }, lens);
  const { x = 0.5, y = 0.5 } = sprite.center ?? {};
  const box = { min: { x: -x, y: -y, z: 0 }, max: { x: 1 - x, y: 1 - y, z: 0 } };
  return { owner: sprite, box, toClip, viewport: lens.viewport, opaque: false };
}

/** The object's own shape, if it has one. */
export function solidOf(object: Object3D, lens: Lens): Solid<Object3D> | undefined {
  if (object.isSprite) return spriteSolid(object, lens);
  const { geometry } = object;
  const positions = geometry?.attributes?.position;
  const repeated = object.isInstancedMesh || object.isBatchedMesh;
  const box = positions?.count ? (object.boundingBox ?? (repeated ? undefined : boxOf(positions))) : undefined;
  if (!geometry || !positions || !box) return undefined;
  const world = worldMatrix(object);
  const materials = materialsOf(object);
  // The shader puts the vertices of the others elsewhere.
  const rigid = object.isMesh === true && !repeated && !object.isSkinnedMesh;
  const triangles = (): Triangles => ({
    count: Math.floor((geometry.index ?? positions).count / 3),
    corner: (index) => vertexOf(positions, geometry.index?.getX(index) ?? index),
    winding: ([1, -1][materials[0]?.side ?? 0] ?? 0) * Math.sign(world.determinant()),
  });
  return {
    owner: object,
    box,
    toClip: throughLens(world.elements, lens),
    viewport: lens.viewport,
    opaque: rigid && materials.every(isOpaque),
    triangles: rigid ? triangles : undefined,
  };
}

/** More than this are scenery, and would take too long to look through on every frame. */
const MOST_INSTANCES = 2000;

/** The shape of each instance of an instanced mesh. Undefined for any other object. */
export function instancesOf(object: Object3D, lens: Lens): Solid<Object3D>[] | undefined {
  const { instanceMatrix, count = 0 } = object;
  const positions = object.geometry?.attributes?.position;
  if (!instanceMatrix || !positions?.count || count > MOST_INSTANCES) return undefined;
  const [box, toClip] = [boxOf(positions), throughLens(worldMatrix(object).elements, lens)];
  return Array.from({ length: count }, (_, index) => ({
    owner: object,
    box,
    toClip: multiply(toClip, instanceMatrix.array.subarray(index * 16, index * 16 + 16)),
    viewport: lens.viewport,
    opaque: false,
  }));
}

/** The shapes of an object and of what shows inside it, leaving out the branches that `skips` names. */
export function solidsOf(object: Object3D, lens: Lens, skips?: (child: Object3D) => boolean): Solid<Object3D>[] {
  const own = solidOf(object, lens);
  const shown = object.children.filter((child) => child.visible && !skips?.(child));
  return [...(own ? [own] : []), ...shown.flatMap((child) => solidsOf(child, lens, skips))];
}
