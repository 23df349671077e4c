import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Rect } from '../../../harness/model/geometry.ts';
import { apply } from '../../natives.ts';
import { area, clip, coincide, middle, union } from '../page/rects.ts';
import type { Reader } from '../realm.ts';
import { textOrNothing } from './discover.ts';
import { isPix3Game } from './pix3.ts';
import { boundsOfAll, boundsOfSolid, frontSolid, type Lens, project } from './solids.ts';
import {
  axisOf,
  type Camera,
  instancesOf,
  isInvisible,
  lensOf,
  materialsOf,
  type Object3D,
  positionOf,
  solidOf,
  solidsOf,
} from './three-objects.ts';

interface Renderer {
  domElement: HTMLCanvasElement;
  isWebGPURenderer?: boolean;
  render(scene: Object3D, camera: Camera): unknown;
  getRenderTarget(): unknown;
  getPixelRatio(): number;
  getViewport(into: { copy(viewport: Rect): Rect }): Rect;
}

/** One draw of a scene. A scene has no camera of its own: it is seen through whichever it was last drawn with. */
interface Pass {
  renderer: Renderer;
  scene: Object3D;
  camera: Camera;
  /** The layers that any of this frame's draws showed. */
  layers: number;
  viewport: Rect;
  /** Of several draws of a scene in one frame, the one that tells most of what is on the screen. */
  rank: number;
  /** The other draws of a split screen. */
  peers?: Pass[];
}

function passOf(renderer: Renderer, scene: Object3D, camera: Camera): Pass {
  const canvas = renderer.domElement;
  const layers = camera.layers.mask;
  // Post-processing draws the scene into a texture, which then fills the canvas.
  if (renderer.getRenderTarget()) {
    const viewport = { x: 0, y: 0, width: canvas.width, height: canvas.height };
    return { renderer, scene, camera, layers, viewport, rank: 0 };
  }
  const ratio = renderer.getPixelRatio();
  const { x, y, width, height } = renderer.getViewport({ copy: (viewport) => viewport });
  const top = renderer.isWebGPURenderer ? y * ratio : canvas.height - (y + height) * ratio;
  const viewport = { x: x * ratio, y: top, width: width * ratio, height: height * ratio };
  return { renderer, scene, camera, layers, viewport, rank: area(viewport) };
}

const rootOf = (object: Object3D): Object3D => (object.parent ? rootOf(object.parent) : object);

const inSight = (bounds: Rect | null | undefined, lens: Lens): Rect | undefined =>
  bounds && area(bounds) > 0 ? clip(bounds, lens.viewport) : undefined;

/** Where the instances that show are. A pool parks the others far away, or scales them to nothing. */
function instancesInSight(object: Object3D, lens: Lens): Rect[] | undefined {
  return instancesOf(object, lens)?.flatMap((solid) => inSight(boundsOfSolid(solid), lens) ?? []);
}

export function threeReader(host: ProbeHost): Reader<Object3D> {
  /** The scenes of the last frame on which any was drawn. */
  const passes = new Map<Object3D, Pass>();
  const drawingNow = new Set<Renderer>();

  const note = (pass: Pass): void => {
    if (!drawingNow.has(pass.renderer)) {
      for (const [scene, { renderer }] of passes) if (renderer === pass.renderer) passes.delete(scene);
    }
    drawingNow.add(pass.renderer);
    const earlier = passes.get(pass.scene);
    const best = earlier && earlier.rank > pass.rank ? earlier : pass;
    const all = earlier ? [{ ...earlier, peers: [] }, ...(earlier.peers ?? []), pass] : [];
    // A minimap is much smaller, and a second pass for the same view has the same place.
    const peers = all.filter(({ rank, viewport }) => rank > best.rank / 2 && !coincide(viewport, best.viewport));
    passes.set(pass.scene, { ...best, peers, layers: pass.layers | (earlier?.layers ?? 0) });
  };

  const follow = (renderer: Renderer): void => {
    const { render } = renderer;
    let depth = 0;
    renderer.render = function (...args) {
      const [scene, camera] = args;
      // Mirrors draw from inside a draw, and environment maps with a cube of cameras.
      if (depth === 0 && scene?.isScene && camera?.isCamera && camera.parent?.type !== 'CubeCamera') {
        note(passOf(renderer, scene, camera));
      }
      depth++;
      try {
        return apply(render, this, args);
      } finally {
        depth--;
      }
    };
  };

  const devtools = new EventTarget();
  devtools.addEventListener('observe', (event) => {
    const { detail } = event as CustomEvent<Partial<Renderer>>;
    if (detail.domElement && detail.render && detail.getViewport) follow(detail as Renderer);
  });
  Object.assign(globalThis, { __THREE_DEVTOOLS__: devtools });

  const mainPass = (): Pass | undefined => (isPix3Game() ? undefined : [...passes.values()][0]);
  const passFor = (object: Object3D): Pass | undefined => passes.get(rootOf(object));
  const lensFor = (pass: Pass | undefined): Lens | undefined => pass && lensOf(pass.camera, pass.viewport);
  const isUndrawn = (object: Object3D): boolean => {
    if (!object.material) return false;
    if (object.isInstancedMesh && object.count === 0) return true;
    return materialsOf(object).every(isInvisible) || !(object.layers.mask & (passFor(object)?.layers ?? 0));
  };
  const boundsThrough = (object: Object3D, lens: Lens): Rect | null | undefined => {
    const instances = instancesInSight(object, lens);
    if (instances) return union(instances) ?? null;
    const own = solidOf(object, lens);
    return boundsOfAll(own ? [own] : solidsOf(object, lens).filter(({ owner }) => !isUndrawn(owner)));
  };
  /** On a split screen, that of a view that has the object in it. */
  const lensOn = (object: Object3D): Lens | undefined => {
    const pass = passFor(object);
    if (!pass?.peers?.length) return lensFor(pass);
    const lenses = [pass, ...pass.peers].map(({ camera, viewport }) => lensOf(camera, viewport));
    return lenses.find((lens) => inSight(boundsThrough(object, lens), lens)) ?? lenses[0];
  };

  return {
    engine: 'three',
    refresh() {
      if (drawingNow.size > 0) drawingNow.clear();
    },
    game() {
      const pass = mainPass();
      return pass && { renderer: pass.renderer, scene: pass.scene, camera: pass.camera };
    },
    roots: () => (passes.size === 0 || isPix3Game() ? [] : [...passes.keys()]),
    children: (object) => object.children,
    name: (object) => textOrNothing(object.name),
    type: (object) => textOrNothing(object.type),
    hides: ({ visible, scale }) => !visible || (scale.x === 0 && scale.y === 0),
    undrawn: isUndrawn,
    position: positionOf,
    forward(object) {
      const { x, y, z } = axisOf(object, 2);
      return object.isCamera ? { x: -x, y: -y, z: -z } : { x, y, z };
    },
    bounds(object) {
      const lens = object.isScene ? undefined : lensOn(object);
      const bounds = lens && boundsThrough(object, lens);
      // What lies outside one view of a split screen would seem to be inside the next.
      return bounds && passFor(object)?.peers?.length ? (inSight(bounds, lens) ?? null) : bounds;
    },
    anchor(object) {
      const lens = object.isInstancedMesh ? lensOn(object) : undefined;
      const [first] = (lens && instancesInSight(object, lens)) ?? [];
      return first && middle(first);
    },
    canvas: (object) => (object ? passFor(object) : mainPass())?.renderer.domElement,
    text: ({ text, material }) =>
      textOrNothing(text) ?? host.textOn((Array.isArray(material) ? material[0] : material)?.map?.image),
    // three.js has no input of its own, so any shape that was given a name may be meant for pressing.
    pressable: (object) => Boolean(object.name && object.material),
    hitTest(object) {
      const lens = lensOn(object);
      if (!lens || materialsOf(object).some((material) => !material.depthTest)) return () => object;
      const others = solidsOf(rootOf(object), lens, (child) => child === object).filter(
        ({ owner }) => !isUndrawn(owner),
      );
      return frontSolid(object, solidsOf(object, lens), others);
    },
    fromWorld: (point) => project(point, lensFor(mainPass())),
  };
}
