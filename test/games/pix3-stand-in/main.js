// Not Pix3: a stand-in that offers what its runtime offers to a harness, and draws nothing.
import { Mesh, Object3D, OrthographicCamera, PlaneGeometry, Scene } from 'three';

// The design space is 800 by 400, and the camera has moved 100 to the right.
const camera = new OrthographicCamera(-400, 400, 200, -200, 0.1, 100);
camera.position.set(100, 0, 10);

const state = { presses: [], open: false };
const handlers = {
  'open-settings': () => Object.assign(state, { open: true }),
  crash: () => window.__PIX3_SCRIPT_ERROR_SINK__({ phase: 'update', message: 'Error: boom', nodeName: 'Player' }),
  'crash-aloud'() {
    const error = new Error('bang');
    console.error('A script threw:', error);
    window.__PIX3_SCRIPT_ERROR_SINK__({ phase: 'update', message: 'Error: bang', stack: error.stack });
  },
};
const commands = {
  log: [],
  list: () => Object.keys(handlers).map((name) => ({ name })),
  dispatch(name, args) {
    this.log.push({ name, args, status: name in handlers ? 'ok' : 'unknown' });
    handlers[name]?.();
    return name in handlers;
  },
};
const service = {
  commands,
  getUICamera: () => camera,
  getActiveCamera: () => null,
  getLogicalCameraSize: () => ({ width: 800, height: 400 }),
};

class Node extends Object3D {
  scene = service;
  input = { getAxis: (name) => (name === 'Horizontal' ? 1 : 0) };
  components = [];
  listeners = [];

  constructor(nodeId, type, x, y, fields) {
    super();
    Object.assign(this, { nodeId, type, name: nodeId.toUpperCase() }, fields);
    this.position.set(x, y, 0);
  }

  connect(signal, _owner, listener) {
    this.listeners.push({ signal, listener });
  }
}

const toggle = new Node('toggle', 'Checkbox2D', 200, 100, { checked: true, getDisplayText: () => 'Music' });
toggle.add(new Mesh(new PlaneGeometry(40, 40)));
toggle.components.push({
  getInteractions: () => [{ name: 'setChecked' }],
  invokeInteraction(_name, { checked }) {
    if (checked === toggle.checked) return false;
    toggle.checked = checked;
    for (const { signal, listener } of toggle.listeners) if (signal === 'toggled') listener();
    return true;
  },
});
const overlay = new Node('overlay', 'CanvasLayer2D', -200, -100, { isCanvasLayer: true });

window.__PIX3_RUNTIME_SCENE__ = new Scene().add(new Node('root', 'Group2D', 0, 0).add(toggle), overlay);
window.__PIX3_GAME_DEBUG__ = { snapshot: () => state };

let pressedAt;
addEventListener('pointerdown', () => {
  pressedAt = performance.now();
});
addEventListener('pointerup', ({ clientX, clientY }) => {
  state.presses.push(`${Math.round(clientX)},${Math.round(clientY)} for ${Math.round(performance.now() - pressedAt)}`);
  commands.dispatch('no-such-command');
});

// An export looks for a packed atlas, and does without one.
await fetch('assets/.atlas/atlas-manifest.json');
