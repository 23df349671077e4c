import { camera, renderer, scene, start } from './three-scene.js';

start(() => renderer.render(scene, camera));
