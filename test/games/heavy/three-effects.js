// A shadow map, a multisampled target, bloom and tone mapping.
import { HalfFloatType, Vector2, WebGLRenderTarget } from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { HEIGHT, WIDTH } from './shared.js';
import { camera, renderer, scene, start } from './three-scene.js';

renderer.shadowMap.enabled = true;
const composer = new EffectComposer(
  renderer,
  new WebGLRenderTarget(WIDTH, HEIGHT, { type: HalfFloatType, samples: 4 }),
);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new Vector2(WIDTH, HEIGHT), 0.5, 0.4, 0.6));
composer.addPass(new OutputPass());

start(() => composer.render());
