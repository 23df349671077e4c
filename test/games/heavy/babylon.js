// 100 lit boxes with a shadow map and an anti-aliasing pass.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { FxaaPostProcess } from '@babylonjs/core/PostProcesses/fxaaPostProcess.js';
import { Scene } from '@babylonjs/core/scene.js';
import { HEIGHT, state, times, WIDTH } from './shared.js';

const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
const engine = new Engine(document.body.appendChild(canvas));
const scene = new Scene(engine);
const camera = new TargetCamera('Eye', new Vector3(0, 10, -14), scene);
camera.setTarget(Vector3.Zero());
new FxaaPostProcess('Smooth', 1, camera);

const sun = new DirectionalLight('Sun', new Vector3(-1, -2, 1), scene);
sun.position.set(10, 20, -10);
const shadows = new ShadowGenerator(512, sun);

function box(size, hue) {
  const material = new StandardMaterial('Paint', scene);
  material.diffuseColor = Color3.FromHSV(hue, 0.6, 1);
  return Object.assign(CreateBox('Box', size, scene), { material });
}

box({ width: 16, height: 0.1, depth: 16 }, 100).receiveShadows = true;
const boxes = times(100, (index) => box({ size: 0.7 }, index * 3));
for (const [index, mesh] of boxes.entries()) {
  mesh.position.set((index % 10) - 4.5, 1, Math.floor(index / 10) - 4.5);
  shadows.addShadowCaster(mesh);
}

engine.runRenderLoop(() => {
  if (state.frame > 0 || scene.isReady()) state.frame++;
  for (const [index, mesh] of boxes.entries()) mesh.rotation.set(state.frame / 40 + index, state.frame / 55, 0);
  scene.render();
});
