import * as THREE from 'three';
import { HEIGHT, state, times, WIDTH } from './shared.js';

export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(WIDTH, HEIGHT);
document.body.append(renderer.domElement);

export const scene = new THREE.Scene();
export const camera = new THREE.PerspectiveCamera(60, WIDTH / HEIGHT);
camera.position.set(0, 8, 11);
camera.lookAt(0, 0, 0);

const sun = new THREE.DirectionalLight('white', 3);
sun.position.set(5, 10, 3);
sun.castShadow = true;
const ground = new THREE.Mesh(new THREE.BoxGeometry(16, 0.1, 16), new THREE.MeshStandardMaterial({ color: 'gray' }));
ground.receiveShadow = true;

const cube = new THREE.BoxGeometry(0.7, 0.7, 0.7);
const boxes = times(100, (index) => {
  const box = new THREE.Mesh(cube, new THREE.MeshStandardMaterial({ color: `hsl(${index * 7}, 80%, 50%)` }));
  box.position.set((index % 10) - 4.5, 1, Math.floor(index / 10) - 4.5);
  box.castShadow = true;
  return box;
});
scene.add(sun, new THREE.AmbientLight('white', 0.4), ground, ...boxes);

/** Spins 100 lit boxes, and calls `render` on every frame. */
export function start(render) {
  renderer.setAnimationLoop(() => {
    state.frame++;
    for (const [index, box] of boxes.entries()) box.rotation.set(state.frame / 40 + index, state.frame / 55, 0);
    render();
  });
}
