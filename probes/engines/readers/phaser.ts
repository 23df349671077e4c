import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Point } from '../../../harness/model/geometry.ts';
import { contains } from '../page/rects.ts';
import type { Outline, Reader } from '../realm.ts';
import { isAlike } from '../skipping.ts';
import { onAssigned, textOrNothing } from './discover.ts';
import {
  backdropOf,
  type Game,
  type GameObject,
  hidesObject,
  nameOf,
  panelOf,
  type Systems,
  screenBounds,
  showsAnything,
  through,
} from './phaser-objects.ts';
import { frontTaker } from './stacking.ts';

type Item = Systems | GameObject;

// The statuses of a scene that has started and has not been stopped.
const [STARTED, PAUSED, SLEEPING] = [2, 6, 7];

const isScene = (item: Item): item is Systems => (item as GameObject).cameraFilter === undefined;

/** A reader's method that is for game objects, and has nothing to say of scenes. */
const ofObjects =
  <T>(read: (object: GameObject) => T) =>
  (item: Item): T | undefined =>
    isScene(item) ? undefined : read(item);

function takersAt({ game, cameras, input }: Systems, point: Point): GameObject[] {
  if (!input?.isActive()) return [];
  return cameras.cameras
    .filter((camera) => camera.visible && contains(camera, point))
    .flatMap((camera) => game.input.hitTest({ ...point }, input._list, camera, []));
}

function nextAlike(items: readonly Item[], from: number, outline: Outline): number {
  let at = from;
  for (; at < items.length; at++) {
    const item = items[at];
    if (!item || isScene(item) || item.list || isAlike(nameOf(item), outline) || isAlike(item.type, outline)) break;
  }
  return at;
}

function whyDisabled({ input, scene }: GameObject): string | undefined {
  if (!input || !scene) return undefined;
  if (!input.enabled) return 'is disabled';
  const { settings, input: plugin } = scene.sys;
  if (plugin?.isActive()) return undefined;
  return `is in the scene "${settings.key}", ${settings.status === PAUSED ? 'which is paused' : 'whose input is disabled'}`;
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
    nextAlike,
    hides: (item) =>
      isScene(item) ? !item.settings.visible || !item.cameras.cameras.some(showsAnything) : hidesObject(item),
    position: ofObjects((object) => object.getWorldTransformMatrix?.().transformPoint(0, 0)),
    forward: ofObjects((object) => {
      const matrix = object.getWorldTransformMatrix?.();
      return matrix && { x: matrix.a, y: matrix.b };
    }),
    bounds: ofObjects(screenBounds),
    canvas: (item) => sceneOf(item)?.game.canvas ?? undefined,
    text: ofObjects((object) => textOrNothing(object.text) ?? host.textOn(object.texture?.canvas)),
    pressable: (item) => !isScene(item) && item.input?.enabled === true,
    whyDisabled: ofObjects(whyDisabled),
    panel(item) {
      if (!isScene(item)) return panelOf(item);
      const bounds = backdropOf(item);
      return bounds && { bounds };
    },
    hitTest(item) {
      const scenes = roots().filter(({ game }) => game === sceneOf(item)?.game);
      return frontTaker(reader, item, {
        takersAt: (point) => scenes.flatMap((scene) => takersAt(scene, point)),
        isBlank: (each) => !isScene(each) && each.type === 'Zone',
      });
    },
    fromWorld(point) {
      const camera = worldScene()?.cameras.main;
      return camera && through(camera, point);
    },
  };
  return reader;
}
