import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Point, Rect } from '../../../harness/model/geometry.ts';
import { clip, contains, mapRect } from '../page/rects.ts';
import type { Reader } from '../realm.ts';
import { onAssigned, textOrNothing } from './discover.ts';
import { extentOfGraphics, extentOfHitArea, type HitArea } from './phaser-shapes.ts';
import { frontTaker } from './stacking.ts';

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
  matrix: Matrix;
  /** Phaser 4 only. Unlike Phaser 3's `matrix`, it includes the scroll. */
  matrixCombined?: Matrix;
}

/** A scene's `sys`, which stands for it: the scene itself is the game's to fill with any fields. */
interface Systems {
  settings: { key: string; status: number; visible: boolean };
  game: Game;
  displayList: { list: GameObject[] };
  cameras: { main?: Camera; cameras: Camera[] };
  input?: { _list: GameObject[]; isActive(): boolean };
}

interface GameObject {
  type: string;
  name: unknown;
  scene?: { sys: Systems };
  parentContainer?: GameObject | null;
  list?: GameObject[];
  visible?: boolean;
  alpha?: number;
  rotation?: number;
  isFilled?: boolean;
  fillAlpha?: number;
  blendMode?: number;
  mask?: unknown;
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

interface Game {
  canvas: HTMLCanvasElement | null;
  scene?: { scenes: { sys: Systems }[] };
  input: { hitTest(pointer: Point, among: GameObject[], camera: Camera, output: GameObject[]): GameObject[] };
}

type Item = Systems | GameObject;

// The statuses of a scene that has started and has not been stopped.
const [STARTED, SLEEPING] = [2, 7];
const GROUPS = new Set(['Container', 'Layer']);

const isScene = (item: Item): item is Systems => (item as GameObject).cameraFilter === undefined;

/** A reader's method that is for game objects, and has nothing to say of scenes. */
const ofObjects =
  <T>(read: (object: GameObject) => T) =>
  (item: Item): T | undefined =>
    isScene(item) ? undefined : read(item);

function lineage(object: GameObject): GameObject[] {
  return object.parentContainer ? [object, ...lineage(object.parentContainer)] : [object];
}

function nameOf(object: GameObject): string | undefined {
  const name = textOrNothing(object.name);
  if (name || object.type === 'Text') return name;
  const key = (object.displayTexture ?? object.texture)?.key;
  // Phaser's own textures, and those that it makes for one object and gives a UUID.
  return typeof key !== 'string' || key.startsWith('__') || (key.length === 36 && key[8] === '-') ? undefined : key;
}

function worldBounds(object: GameObject): Rect | undefined {
  if (object.getBounds && !GROUPS.has(object.type)) return object.getBounds();
  const hitArea = object.input?.hitArea;
  const local = hitArea ? extentOfHitArea(hitArea) : object.commandBuffer && extentOfGraphics(object.commandBuffer);
  const matrix = local && object.getWorldTransformMatrix?.();
  if (!local || !matrix) return undefined;
  const { displayOriginX = 0, displayOriginY = 0 } = object;
  return mapRect(local, ({ x, y }) => matrix.transformPoint(x - displayOriginX, y - displayOriginY));
}

function through(camera: Camera, { x, y }: Point, follows: Point = { x: 1, y: 1 }): Point {
  const included = camera.matrixCombined ? 1 : 0;
  const matrix = camera.matrixCombined ?? camera.matrix;
  return matrix.transformPoint(
    x + camera.scrollX * (included - follows.x),
    y + camera.scrollY * (included - follows.y),
  );
}

/** The cameras that draw an object. */
function camerasOf(object: GameObject): Camera[] {
  const ignoring = lineage(object).reduce((mask, each) => mask | each.cameraFilter, 0);
  const cameras = object.scene?.sys.cameras.cameras ?? [];
  return cameras.filter((camera) => camera.visible && camera.alpha > 0 && !(ignoring & camera.id));
}

function screenBounds(object: GameObject): Rect | null | undefined {
  const world = worldBounds(object);
  if (!world) return undefined;
  const follows = { x: 1, y: 1 };
  for (const { scrollFactorX = 1, scrollFactorY = 1 } of lineage(object)) {
    follows.x *= scrollFactorX;
    follows.y *= scrollFactorY;
  }
  const views = camerasOf(object).map((camera) => ({
    camera,
    bounds: mapRect(world, (point) => through(camera, point, follows)),
  }));
  return views.find(({ camera, bounds }) => clip(bounds, camera))?.bounds ?? null;
}

function isPanel(object: GameObject): boolean {
  if (object.type !== 'Rectangle' || !object.isFilled || object.fillAlpha !== 1 || object.blendMode) return false;
  return lineage(object).every(({ alpha, rotation, mask }) => alpha === 1 && !rotation && !mask);
}

function takersAt({ game, cameras, input }: Systems, point: Point): GameObject[] {
  if (!input?.isActive()) return [];
  return cameras.cameras
    .filter((camera) => camera.visible && contains(camera, point))
    .flatMap((camera) => game.input.hitTest({ ...point }, input._list, camera, []));
}

/** Phaser 3 and 4. */
export function phaserReader(host: ProbeHost): Reader<Item> {
  const games: Game[] = [];
  onAssigned<Game>('noReturn', (game) => 'removeCanvas' in game && games.push(game));

  const roots = (): Systems[] =>
    games
      .flatMap((game) => game.scene?.scenes ?? [])
      .map((scene) => scene.sys)
      .filter(({ settings }) => settings.status >= STARTED && settings.status <= SLEEPING);
  // Where scenes are stacked, the one at the back is the world and the others are its HUD.
  const worldScene = (): Systems | undefined => roots().find(({ settings }) => settings.visible);
  const sceneOf = (item?: Item): Systems | undefined =>
    item ? (isScene(item) ? item : item.scene?.sys) : worldScene();

  const reader: Reader<Item> = {
    engine: 'phaser',
    game: () => games.at(-1),
    roots,
    children: (item) => (isScene(item) ? item.displayList.list : Array.isArray(item.list) ? item.list : undefined),
    // A scene's key is no name, or a scene "Play" would be tapped in place of the button.
    id: (item) => (isScene(item) ? `scene:${item.settings.key}` : undefined),
    name: (item) => (isScene(item) ? undefined : nameOf(item)),
    type: (item) => (isScene(item) ? 'Scene' : textOrNothing(item.type)),
    hides(item) {
      if (isScene(item)) return !item.settings.visible;
      return item.visible === false || (item.alpha ?? 1) <= 0 || item.scaleX === 0 || item.scaleY === 0;
    },
    position: ofObjects((object) => object.getWorldTransformMatrix?.().transformPoint(0, 0)),
    forward: ofObjects((object) => {
      const matrix = object.getWorldTransformMatrix?.();
      return matrix && { x: matrix.a, y: matrix.b };
    }),
    bounds: ofObjects(screenBounds),
    canvas: (item) => sceneOf(item)?.game.canvas ?? undefined,
    text: ofObjects((object) => textOrNothing(object.text) ?? host.textOn(object.texture?.canvas)),
    pressable: (item) => !isScene(item) && item.input?.enabled === true,
    hitTest(item) {
      const scenes = roots().filter(({ game }) => game === sceneOf(item)?.game);
      return frontTaker(reader, item, {
        takersAt: (point) => scenes.flatMap((scene) => takersAt(scene, point)),
        isBlank: (each) => !isScene(each) && each.type === 'Zone',
        isPanel: (each) => !isScene(each) && isPanel(each),
      });
    },
    fromWorld(point) {
      const camera = worldScene()?.cameras.main;
      return camera && through(camera, point);
    },
  };
  return reader;
}
