import * as THREE from 'three';
import { bug, HEIGHT, orbit, scorer, WIDTH } from '../rules.js';

const renderer = new THREE.WebGLRenderer();
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(WIDTH, HEIGHT);
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x141a33);
const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, 100);
camera.position.set(22, 5, 8);
camera.lookAt(20, 0, 0);
scene.add(camera);

const cave = Object.assign(new THREE.Group(), { name: 'Cave' });
cave.position.x = 20;
scene.add(cave);

function ball(name, radius, color) {
  const mesh = new THREE.Mesh(new THREE.IcosahedronGeometry(radius, 1), new THREE.MeshBasicMaterial({ color }));
  cave.add(Object.assign(mesh, { name }));
  return mesh;
}

/** A sign that rides with the camera. Gives the function that writes on it. */
function sign(x, y) {
  const context = Object.assign(document.createElement('canvas'), { width: 128, height: 32 }).getContext('2d');
  Object.assign(context, { font: '26px sans-serif', fillStyle: 'white' });
  const map = new THREE.CanvasTexture(context.canvas);
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map }));
  sprite.position.set(x, y, -2);
  sprite.scale.set(1, 0.25, 1);
  camera.add(sprite);
  return (text) => {
    context.clearRect(0, 0, 128, 32);
    context.fillText(text, 2, 24);
    map.needsUpdate = true;
  };
}

let gem;

function play(event) {
  event.target.remove();
  gem = ball('Gem', 0.4, 0x4ae0ff);
  const show = sign(-0.9, 0.75);
  show('Score 0');
  const win = () => {
    gem.removeFromParent();
    sign(0.1, 0)('You win');
  };
  const caught = scorer({ show, win });
  renderer.domElement.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
    const ray = new THREE.Raycaster();
    ray.setFromCamera({ x: (offsetX / WIDTH) * 2 - 1, y: 1 - (offsetY / HEIGHT) * 2 }, camera);
    if (ray.intersectObject(cave)[0]?.object === gem) caught();
  });

  if (bug === 'hidden') cave.visible = false;
  if (bug === 'covered') ball('Veil', 4.5, 0x884444);
}

document.querySelector('button').addEventListener('click', play);
renderer.setAnimationLoop((time) => {
  const { x, y } = orbit(time);
  gem?.position.set(x * 3, 0, y * 3);
  renderer.render(scene, camera);
});
