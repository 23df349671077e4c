// The game objects of Phaser 3 and 4, and where its cameras show them.
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { area, clip, mapRect } from '../page/rects.ts';
import type { Panel } from '../realm.ts';
import { textOrNothing } from './discover.ts';
import { extentOfGraphics, extentOfHitArea, type HitArea, solidOfGraphics } from './phaser-shapes.ts';

interface Matrix {
  a: number;
  b: number;
  transformPoint(x: number, y: number): Point;
}

interface Camera extends Rect {
  id: number;
  visible: boolean;
  alpha: number;
  scrollX: number;
  scrollY: number;
  rotation: number;
  mask?: Mask | null;
  filters?: Record<'internal' | 'external', { list: Mask[] }>;
  backgroundColor: { alpha: number };
  fadeEffect: { isRunning: boolean; isComplete: boolean; alpha: number };
  matrix: Matrix;
  /** Phaser 4 only. Unlike Phaser 3's `matrix`, it includes the scroll. */
  matrixCombined?: Matrix;
}

/** A mask of Phaser 3, or a filter of Phaser 4. */
interface Mask {
  geometryMask?: GameObject;
  bitmapMask?: GameObject;
  maskGameObject?: GameObject | null;
  invertAlpha?: boolean;
  invert?: boolean;
  active?: boolean;
  viewCamera?: unknown;
}

/** A scene's `sys`, which stands for it: the scene itself is the game's to fill with any fields. */
export interface Systems {
  settings: { key: string; status: number; visible: boolean };
  game: Game;
  displayList: { list: GameObject[] };
  cameras: { main?: Camera; cameras: Camera[] };
  input?: { _list: GameObject[]; isActive(): boolean };
}

export interface GameObject {
  type: string;
  name: unknown;
  scene?: { sys: Systems };
  parentContainer?: GameObject | null;
  /** Its layer, or else its scene's own list, which has no type. */
  displayList?: GameObject | null;
  list?: GameObject[];
  visible?: boolean;
  alpha?: number;
  rotation?: number;
  isFilled?: boolean;
  fillAlpha?: number;
  blendMode?: number;
  mask?: Mask | null;
  /** Phaser 4 only. */
  filters?: { external: { list: Mask[] } } | null;
  isCropped?: boolean;
  _crop?: Rect;
  scaleX?: number;
  scaleY?: number;
  scrollFactorX?: number;
  scrollFactorY?: number;
  displayOriginX?: number;
  displayOriginY?: number;
  cameraFilter: number;
  text?: unknown;
  texture?: { key: string; canvas?: unknown };
  displayTexture?: { key: string };
  commandBuffer?: number[];
  input?: { enabled: boolean; hitArea?: HitArea } | null;
  getBounds?(): Rect;
  getWorldTransformMatrix?(): Matrix;
}

export interface Game {
  canvas: HTMLCanvasElement | null;
  scene?: { scenes: { sys: Systems }[] };
  input: { hitTest(pointer: Point, among: GameObject[], camera: Camera, output: GameObject[]): GameObject[] };
}

const GROUPS = new Set(['Container', 'Layer']);

function lineage(object: GameObject): GameObject[] {
  const parent = object.parentContainer ?? (object.displayList?.type === 'Layer' ? object.displayList : undefined);
  return parent ? [object, ...lineage(parent)] : [object];
}

export function nameOf(object: GameObject): string | undefined {
  const name = textOrNothing(object.name);
  if (name || object.type === 'Text') return name;
  const key = (object.displayTexture ?? object.texture)?.key;
  // Phaser's own textures, and those that it makes for one object and gives a UUID.
  return typeof key !== 'string' || key.startsWith('__') || (key.length === 36 && key[8] === '-') ? undefined : key;
}

export function hidesObject({ visible, alpha = 1, scaleX, scaleY, isCropped, _crop }: GameObject): boolean {
  return (
    visible === false || alpha <= 0 || scaleX === 0 || scaleY === 0 || (!!isCropped && !!_crop && area(_crop) <= 0)
  );
}

function toWorld(object: GameObject, local: Rect | undefined): Rect | undefined {
  const matrix = local && object.getWorldTransformMatrix?.();
  if (!local || !matrix) return undefined;
  const { displayOriginX = 0, displayOriginY = 0 } = object;
  return mapRect(local, ({ x, y }) => matrix.transformPoint(x - displayOriginX, y - displayOriginY));
}

function worldBounds(object: GameObject): Rect | undefined {
  if (object.getBounds && !GROUPS.has(object.type)) return object.getBounds();
  const hitArea = object.input?.hitArea;
  return toWorld(
    object,
    hitArea ? extentOfHitArea(hitArea) : object.commandBuffer && extentOfGraphics(object.commandBuffer),
  );
}

export function through(camera: Camera, { x, y }: Point, follows: Point = { x: 1, y: 1 }): Point {
  const included = camera.matrixCombined ? 1 : 0;
  const matrix = camera.matrixCombined ?? camera.matrix;
  return matrix.transformPoint(
    x + camera.scrollX * (included - follows.x),
    y + camera.scrollY * (included - follows.y),
  );
}

/** Where a camera puts a part of the world that scrolls as this object does. */
function seenBy(camera: Camera, object: GameObject, world: Rect): Rect {
  const follows = { x: 1, y: 1 };
  for (const { scrollFactorX = 1, scrollFactorY = 1 } of lineage(object)) {
    follows.x *= scrollFactorX;
    follows.y *= scrollFactorY;
  }
  return mapRect(world, (point) => through(camera, point, follows));
}

const isFadedOut = ({ fadeEffect: fade }: Camera): boolean => (fade.isRunning || fade.isComplete) && fade.alpha >= 1;

export const showsAnything = (camera: Camera): boolean => camera.visible && camera.alpha > 0 && !isFadedOut(camera);

/** The cameras that draw an object, in the order in which they do. */
function camerasOf(object: GameObject): Camera[] {
  const ignoring = lineage(object).reduce((mask, each) => mask | each.cameraFilter, 0);
  return (object.scene?.sys.cameras.cameras ?? []).filter((camera) => showsAnything(camera) && !(ignoring & camera.id));
}

/** The shapes that an object shows only inside of. */
function openingsOf({ mask, filters }: GameObject): GameObject[] {
  return [...(mask ? [mask] : []), ...(filters?.external.list ?? [])]
    .filter(({ invertAlpha, invert, active, viewCamera }) => !invertAlpha && !invert && active !== false && !viewCamera)
    .flatMap((each) => each.geometryMask ?? each.bitmapMask ?? each.maskGameObject ?? []);
}

export function screenBounds(object: GameObject): Rect | null | undefined {
  const world = worldBounds(object);
  if (!world) return undefined;
  const openings = lineage(object).flatMap(openingsOf);
  for (const camera of camerasOf(object)) {
    let shown: Rect | undefined = seenBy(camera, object, world);
    for (const opening of openings) {
      const shape = worldBounds(opening);
      if (shown && shape) shown = clip(shown, seenBy(camera, opening, shape));
    }
    if (shown && clip(shown, camera)) return shown;
  }
  return null;
}

function isPlainCamera({ visible, alpha, rotation, mask, filters }: Camera): boolean {
  return (
    visible && alpha === 1 && !rotation && !mask && !filters?.internal.list.length && !filters?.external.list.length
  );
}

function solidPart(object: GameObject): Rect | undefined {
  if (object.commandBuffer) return toWorld(object, solidOfGraphics(object.commandBuffer));
  return object.type === 'Rectangle' && object.isFilled && object.fillAlpha === 1 ? worldBounds(object) : undefined;
}

export function panelOf(object: GameObject): Panel<GameObject> | undefined {
  const world = solidPart(object);
  if (!world) return undefined;
  // A container that leaves the blend mode to its children has -1.
  const isPlain = ({ alpha, rotation, mask, filters, blendMode = 0 }: GameObject): boolean =>
    alpha === 1 && !rotation && !mask && !filters && blendMode <= 0;
  const camera = camerasOf(object).find(isPlainCamera);
  const bounds = camera && lineage(object).every(isPlain) && clip(seenBy(camera, object, world), camera);
  if (!bounds) return undefined;
  // A HUD with a camera of its own is drawn later, wherever it is in the list.
  return { bounds, isOver: (behind) => behind.scene !== object.scene || camerasOf(behind)[0] === camera };
}

/** A camera with a solid background, or one that has faded out, hides the scenes behind its own. */
export function backdropOf({ cameras }: Systems): Rect | undefined {
  const isSolid = (camera: Camera): boolean => camera.backgroundColor.alpha === 255 || isFadedOut(camera);
  const camera = cameras.cameras.find((each) => isPlainCamera(each) && isSolid(each));
  return camera && { x: camera.x, y: camera.y, width: camera.width, height: camera.height };
}
