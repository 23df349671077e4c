import '@babylonjs/core/Culling/ray.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { AdvancedDynamicTexture } from '@babylonjs/gui/2D/advancedDynamicTexture.js';
import { Button } from '@babylonjs/gui/2D/controls/button.js';
import { TextBlock } from '@babylonjs/gui/2D/controls/textBlock.js';
import { bug, orbit, scorer } from '../rules.js';

const engine = new Engine(document.querySelector('canvas'), false, {}, true);
const scene = new Scene(engine);
scene.clearColor = Color4.FromHexString('#141a33ff');
new TargetCamera('Eye', new Vector3(22, 5, -8), scene).setTarget(new Vector3(20, 0, 0));

const cave = new TransformNode('Cave', scene);
cave.position.x = 20;
const gui = AdvancedDynamicTexture.CreateFullscreenUI('Screen');
gui.idealWidth = 320;

function ball(name, radius, color) {
  const material = new StandardMaterial(name, scene);
  material.emissiveColor = Color3.FromHexString(color);
  return Object.assign(CreateSphere(name, { diameter: radius * 2, segments: 6 }), { material, parent: cave });
}

function show(control, fields) {
  gui.addControl(Object.assign(control, { color: 'white', width: '100px', height: '36px' }, fields));
  return control;
}

let gem;

const button = show(Button.CreateSimpleButton('start', 'Play'));
button.onPointerUpObservable.add(() => {
  button.isVisible = false;
  gem = ball('Gem', 0.4, '#4ae0ff');
  const hud = show(new TextBlock('Hud', 'Score 0'), { left: -110, top: -80 });
  const win = () => {
    gem.dispose();
    show(new TextBlock('Banner', 'You win'));
  };
  const caught = scorer({ show: (text) => Object.assign(hud, { text }), win });
  scene.onPointerDown = (_, { pickedMesh }) => pickedMesh === gem && caught();

  if (bug === 'hidden') cave.setEnabled(false);
  if (bug === 'covered') ball('Veil', 4.5, '#884444');
});

engine.runRenderLoop(() => {
  const { x, y } = orbit(performance.now());
  gem?.position.set(x * 3, 0, y * 3);
  scene.render();
});
