import type { ProbeHost } from '../../../harness/model/engine.ts';
import type { Rect } from '../../../harness/model/geometry.ts';
import { apply } from '../../natives.ts';
import { area } from '../page/rects.ts';
import type { Reader } from '../realm.ts';
import { textOrNothing } from './discover.ts';
import { isPix3Game } from './pix3.ts';
import { boundsOfAll, frontSolid, type Lens, project } from './solids.ts';
import {
  axisOf,
  type Camera,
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
    passes.set(pass.scene, { ...best, layers: pass.layers | (earlier?.layers ?? 0) });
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
    return materialsOf(object).every(isInvisible) || !(object.layers.mask & (passFor(object)?.layers ?? 0));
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
      const lens = object.isScene ? undefined : lensFor(passFor(object));
      const own = lens && solidOf(object, lens);
      return lens && boundsOfAll(own ? [own] : solidsOf(object, lens));
    },
    canvas: (object) => (object ? passFor(object) : mainPass())?.renderer.domElement,
    text: ({ text, material }) =>
      textOrNothing(text) ?? host.textOn((Array.isArray(material) ? material[0] : material)?.map?.image),
    // three.js has no input of its own, so any shape that was given a name may be meant for pressing.
    pressable: (object) => Boolean(object.name && object.material),
    hitTest(object) {
      const lens = lensFor(passFor(object));
      if (!lens || materialsOf(object).some((material) => !material.depthTest)) return () => object;
      const others = solidsOf(rootOf(object), lens, (child) => child === object).filter(
        ({ owner }) => !isUndrawn(owner),
      );
      return frontSolid(object, solidsOf(object, lens), others);
    },
    fromWorld: (point) => project(point, lensFor(mainPass())),
  };
}
