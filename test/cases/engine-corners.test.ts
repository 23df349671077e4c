// The ways of building a game that Gem does not show.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { repo } from '../project.ts';
import { scenarios } from '../scenarios.ts';

const LIBRARIES = {
  phaser: "export * from 'phaser';",
  phaser3: "export { Game, CANVAS } from 'phaser3';",
  pixi: "export * from 'pixi.js';",
  babylon: `export { Engine } from '@babylonjs/core/Engines/engine.js';
    export { Scene } from '@babylonjs/core/scene.js';
    export { Camera } from '@babylonjs/core/Cameras/camera.js';
    export { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
    export { AdvancedDynamicTexture } from '@babylonjs/gui/2D/advancedDynamicTexture.js';
    export { Button } from '@babylonjs/gui/2D/controls/button.js';
    export { Rectangle } from '@babylonjs/gui/2D/controls/rectangle.js';`,
  three: `export * from 'three';
    export { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
    export { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
    export { OutputPass } from 'three/addons/postprocessing/OutputPass.js';`,
};

const page = (library, code) =>
  `<script type="module">import * as E from './${library}.js'; window.hits = []; ${code}</script>`;
const unseen = (...names) => names.map((name) => `  - $node('${name}').visible === false\n`).join('');
const unread = (...texts) => texts.map((text) => `  - not: { text: ${text} }\n`).join('');
/** Each control wakes well after the one before it, so a tap that did not wait for it is lost. */
const WAKING = 'let due = 0; const later = (wake) => setTimeout(wake, (due += 300));';
const underPanel = {
  routine: 'steps: [{ tap: Play }]\nexpect: { frames: 0 }\n',
  ends: 'step',
  says: /covered by \w+ "Panel"/,
};

scenarios(
  {
    'Phaser: shapes, containers, zones, a second scene and a second camera': {
      page: page(
        'phaser',
        `const listen = (object, ...shape) => object.setInteractive(...shape).on('pointerdown', () => hits.push(object.name));
        const { Circle } = E.Geom;
        function world() {
          this.cameras.main.setScroll(500, 0).setRotation(0.1);
          listen(this.add.graphics({ x: 520, y: 20 }).fillCircle(40, 40, 9).setName('Drawn'), new Circle(40, 40, 9), Circle.Contains);
          listen(this.add.container(620, 60, [this.add.text(-15, -8, 'Buy')]).setSize(40, 20).setName('Shop'));
          this.add.text(680, 50, 'Quit');
          listen(this.add.zone(700, 60, 60, 30).setName('Exit'));
          listen(this.add.rectangle(350, 150, 10, 10, 0xff0000).setScrollFactor(0.5).setName('Cloud'));
          this.add.text(0, 0, 'Far away').setName('Far');
          this.cameras.main.ignore(this.add.text(600, 100, 'Ignored').setName('Ignored'));
          this.scene.launch('ui');
        }
        function ui() {
          this.cameras.main.setViewport(200, 120, 100, 60);
          listen(this.add.text(10, 10, 'Pause').setName('Corner'));
          this.add.text(-100, 10, 'Outside').setName('Outside');
        }
        new E.Game({ type: E.CANVAS, width: 320, height: 200, banner: false, scene: [{ key: 'Buy', create: world }, { key: 'ui', create: ui }] });`,
      ),
      routine: `steps: [{ tap: Drawn }, { tap: Buy }, { tap: Quit }, { tap: Cloud }, { tap: Pause }]
expect:
  - hits.join() === 'Drawn,Shop,Exit,Cloud,Corner'
  - not: { text: Far away }
${unseen('Far', 'Ignored', 'Outside')}`,
    },
    'PixiJS: a bare renderer, captions, hit areas, masks and frame names': {
      page: page(
        'pixi',
        `E.autoDetectRenderer({ width: 320, height: 200 }).then((renderer) => {
          document.body.append(renderer.canvas);
          const stage = new E.Container();
          const add = (node, parent = stage) => parent.addChild(node);
          const listen = (node, name) => Object.assign(node, { eventMode: 'static' }).on('pointerdown', () => hits.push(name));
          add(new E.Text({ text: 'Buy' }), listen(add(new E.Container({ x: 20, y: 20 })), 'shop'));
          listen(add(new E.Container({ label: 'Spot', x: 100, hitArea: new E.Circle(20, 40, 8) })), 'spot');
          const texture = new E.Texture({ source: E.Texture.WHITE.source, label: 'https://example.com/assets/coin-Bx3_k9Qz.png' });
          listen(add(new E.Sprite({ texture, x: 200, y: 20, width: 20, height: 20 })), 'coin');
          const list = add(new E.Container({ y: 100, mask: add(new E.Graphics().rect(0, 100, 200, 40).fill('red')) }));
          add(new E.Text({ text: 'First' }), list);
          add(new E.Text({ text: 'Second', label: 'Masked', y: 60 }), list);
          requestAnimationFrame(function frame() { requestAnimationFrame(frame); renderer.render(stage); });
        });`,
      ),
      routine: `steps: [{ tap: Buy }, { tap: Spot }, { tap: coin }]
expect:
  - hits.join() === 'shop,spot,coin'
  - text: First
  - not: { text: Second }
${unseen('Masked')}`,
    },
    'Phaser: a solid panel covers, though presses pass through it': {
      page: page(
        'phaser',
        `function create() {
          this.add.text(50, 50, 'Play').setInteractive();
          this.add.rectangle(70, 60, 200, 100, 0).setName('Panel');
          this.add.rectangle(70, 60, 200, 100, 0, 0.5).setName('Tint');
        }
        new E.Game({ type: E.CANVAS, width: 320, height: 200, banner: false, scene: { create } });`,
      ),
      ...underPanel,
    },
    'PixiJS: a solid panel covers, though presses pass through it': {
      page: page(
        'pixi',
        `const app = new E.Application();
        app.init({ width: 320, height: 200 }).then(() => {
          document.body.append(app.canvas);
          const sheet = (label, alpha) => new E.Graphics({ label }).rect(0, 0, 200, 100).fill({ color: 0, alpha });
          app.stage.addChild(new E.Text({ text: 'Play', eventMode: 'static' }), sheet('Panel', 1), sheet('Tint', 0.5));
        });`,
      ),
      ...underPanel,
    },
    'Phaser: a tap waits for what is disabled or paused, by its own name, its caption or its container': {
      page: page(
        'phaser',
        `${WAKING}
        const listen = (object, name) => object.setInteractive().on('pointerdown', () => hits.push(name));
        const asleep = (object, name) => (later(() => object.setInteractive()), listen(object, name).disableInteractive());
        function create() {
          asleep(this.add.text(10, 10, 'Buy'), 'buy');
          asleep(this.add.rectangle(130, 20, 80, 30, 0x884400), 'sell');
          this.add.text(110, 10, 'Sell');
          this.add.container(230, 20, [asleep(this.add.rectangle(0, 0, 80, 30, 0x884400), 'shop')]).setName('Shop');
          this.add.text(10, 100, 'Plain');
          later(() => this.scene.resume('ui'));
          this.scene.launch('ui');
        }
        function ui() {
          listen(this.add.text(10, 50, 'Quit'), 'quit');
          this.scene.pause();
        }
        new E.Game({ type: E.CANVAS, width: 320, height: 200, banner: false, scene: [{ create }, { key: 'ui', create: ui }] });`,
      ),
      routine: `steps: [{ tap: Buy }, { tap: Sell }, { tap: Shop }, { tap: Quit }, { tap: Plain }]
expect: hits.join() === 'buy,sell,shop,quit'`,
    },
    'Phaser: a name passes to the member of a pool that shows, and that is no move': {
      page: page(
        'phaser',
        `function create() {
          window.pool = [20, 90].map((x, index) => this.add.rectangle(x, 20, 9, 9, 255).setName('Foe').setVisible(index === 0));
        }
        new E.Game({ type: E.CANVAS, width: 320, height: 200, banner: false, scene: { create } });`,
      ),
      routine: `steps:
  - assert: $node('Foe').x === 20
  - eval: pool.forEach((foe) => foe.setVisible(!foe.visible))
  - assert: $node('Foe').visible && $node('Foe').x === 90
  - eval: pool[1].setVisible(false)
  - assert: $node('Foe').visible === false
fail: { nodeMoved: Foe }
until: { nodeGone: Foe }`,
      ends: 'timeout',
      says: /Foe is still there, though hidden/,
    },
    'PixiJS: a tap waits for what has listeners and is switched off': {
      page: page(
        'pixi',
        `${WAKING}
        const app = new E.Application();
        app.init({ width: 320, height: 200 }).then(() => {
          document.body.append(app.canvas);
          const button = (text, y, eventMode, parent = app.stage) => {
            const box = parent.addChild(new E.Container({ y, eventMode })).on('pointertap', () => hits.push(text));
            box.addChild(new E.Graphics().rect(0, 0, 90, 30).fill('red'), new E.Text({ text, eventMode: 'none' }));
            return box;
          };
          for (const box of [button('Buy', 0, 'none'), button('Sell', 40, 'passive')]) later(() => { box.eventMode = 'static'; });
          const menu = app.stage.addChild(new E.Container({ interactiveChildren: false }));
          button('Quit', 80, 'static', menu);
          later(() => { menu.interactiveChildren = true; });
          app.stage.addChild(new E.Text({ text: 'Plain', y: 120, eventMode: 'none' }));
        });`,
      ),
      routine: `steps: [{ tap: Buy }, { tap: Sell }, { tap: Quit }, { tap: Plain }]
expect: hits.join() === 'Buy,Sell,Quit'`,
    },
    'Babylon.js: a disabled button is refused and covers nothing; what is clipped or behind a panel is not read': {
      page: page(
        'babylon',
        `const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 320, height: 200 }));
        const engine = new E.Engine(canvas);
        const scene = new E.Scene(engine);
        new E.Camera('Eye', E.Vector3.Zero(), scene);
        const gui = E.AdvancedDynamicTexture.CreateFullscreenUI('Screen');
        const add = (control, fields, parent = gui) =>
          (parent.addControl(Object.assign(control, { width: '80px', height: '30px' }, fields)), control);
        const button = (text, ...rest) => add(E.Button.CreateSimpleButton('b' + text, text), ...rest);
        button('Buy', { top: -80, isEnabled: false });
        button('Sell', { top: -40 }).onPointerClickObservable.add(() => hits.push('sell'));
        button('Ghost', { top: -40, isEnabled: false });
        button('Clipped', { top: 40 }, add(new E.Rectangle('List')));
        button('Behind', { top: 80 });
        add(new E.Rectangle('Modal'), { top: 80, width: '300px', background: 'black' });
        engine.runRenderLoop(() => scene.render());`,
      ),
      routine: `maxFrames: 5
steps:
  - tap: Sell
  - assert: hits.join() === 'sell'
  - assert: { not: { any: [{ text: Clipped }, { text: Behind }] } }
  - tap: Buy
expect: { frames: 0 }`,
      ends: 'step',
      says: /tap Buy: Button "bBuy" is disabled/,
    },
    ...Object.fromEntries(
      [
        ['phaser3', 'E.CANVAS', 'list.setMask(shape.createGeometryMask())'],
        ['phaser', 'E.WEBGL', 'list.enableFilters().filters.external.addMask(shape)'],
      ].map(([library, type, mask]) => [
        `${library}: masks, crops, layers, fades, panels and a scene in front hide what they hide`,
        {
          page: page(
            library,
            `function create() {
              const list = this.add.container(0, 0, [this.add.text(0, 0, 'First'), this.add.text(0, 40, 'Masked')]);
              const shape = this.make.graphics().fillStyle(0xffffff).fillRect(0, 0, 90, 30);
              ${mask};
              this.add.text(0, 60, 'Cropped').setCrop(0, 0, 0, 16);
              this.cameras.main.ignore(this.add.layer([this.add.text(0, 80, 'Ignored')]));
              this.add.container(0, 0, [this.add.text(0, 0, 'Pooled').setVisible(false)]).setName('Pool');
              this.add.text(10, 100, 'Papered');
              this.add.graphics().fillStyle(0x223344).fillRect(0, 95, 100, 30);
              this.add.text(10, 130, 'Tinted');
              this.add.graphics().fillStyle(0x223344, 0.5).fillRect(0, 125, 100, 30);
              this.add.text(210, 10, 'Behind');
              this.scene.launch('over').launch('faded');
            }
            function over() {
              this.cameras.main.setViewport(200, 0, 120, 100).setBackgroundColor('#223344');
              this.add.text(10, 50, 'Front');
            }
            function faded() {
              this.cameras.main.setViewport(200, 100, 120, 100).fadeOut(1);
              this.add.text(10, 10, 'Faded').setName('Faded');
            }
            const scene = [{ create }, { key: 'over', create: over }, { key: 'faded', create: faded }];
            new E.Game({ type: ${type}, width: 320, height: 200, banner: false, scene });`,
          ),
          routine: `steps: [{ wait: 6f }]
expect:
  - all: [{ text: First }, { text: Tinted }, { text: Front }]
${unread('Masked', 'Cropped', 'Ignored', 'Papered', 'Behind', 'Faded')}${unseen('Pool', 'Faded')}`,
        },
      ]),
    ),
    'PixiJS: an empty mask and a sheet hide text, and a render layer lifts it': {
      page: page(
        'pixi',
        `const app = new E.Application();
        app.init({ width: 320, height: 200 }).then(() => {
          document.body.append(app.canvas);
          const add = (node) => app.stage.addChild(node);
          add(new E.Text({ text: 'Drained', mask: add(new E.Graphics().rect(0, 0, 200, 40).fill('red')) })).mask.scale.x = 0;
          add(new E.Text({ text: 'Behind', y: 60 }));
          const lifted = add(new E.Text({ text: 'Lifted', y: 100, eventMode: 'static' })).on('pointertap', () => hits.push(1));
          add(new E.Sprite({ texture: E.Texture.WHITE, y: 50, width: 300, height: 100 }));
          add(new E.Graphics().rect(0, 95, 300, 50).fill('red'));
          add(new E.RenderLayer()).attach(lifted);
        });`,
      ),
      routine: `steps: [{ tap: Lifted }]\nexpect:\n  - hits.length === 1\n${unread('Drained', 'Behind')}`,
    },
    'three.js: instances, groups with nothing to show, and a split screen': {
      page: page(
        'three',
        `const renderer = new E.WebGLRenderer();
        renderer.setSize(320, 200);
        renderer.autoClear = false;
        document.body.append(renderer.domElement);
        const scene = new E.Scene();
        const cameras = [0, 50].map((x) => new E.PerspectiveCamera(60, 0.8).translateX(x).translateZ(6));
        const add = (object, name, parent = scene) => (parent.add(Object.assign(object, { name })), object);
        const parts = (material) => [new E.BoxGeometry(), new E.MeshBasicMaterial(material)];
        const crowd = (name, ...xs) => {
          const mesh = add(new E.InstancedMesh(...parts(), xs.length), name);
          xs.forEach((x, index) => mesh.setMatrixAt(index, new E.Matrix4().setPosition(x, 2, 0)));
          return mesh;
        };
        crowd('Coins', -20, -2, 2);
        crowd('Far', -20, 20);
        crowd('Spent', 0).count = 0;
        add(new E.Mesh(...parts({ transparent: true, opacity: 0 })), '', add(new E.Group(), 'Faded'));
        add(new E.Mesh(...parts()), '', add(new E.Group(), 'Emptied')).visible = false;
        add(new E.Mesh(...parts()), 'One').position.y = -2;
        add(new E.Mesh(...parts()), 'Two').position.x = 50;
        renderer.setAnimationLoop(() => cameras.forEach((camera, index) => {
          renderer.setViewport(160 * index, 0, 160, 200);
          renderer.render(scene, camera);
        }));
        onpointerdown = ({ clientX, clientY }) => {
          const ray = new E.Raycaster();
          ray.setFromCamera({ x: (clientX % 160) / 80 - 1, y: 1 - clientY / 100 }, cameras[Math.floor(clientX / 160)]);
          hits.push(ray.intersectObject(scene)[0]?.object.name);
        };`,
      ),
      routine: `steps: [{ tap: Coins }, { tap: One }, { tap: Two }]
expect:
  - hits.join() === 'Coins,One,Two'
${unseen('Far', 'Spent', 'Faded', 'Emptied')}`,
    },
    'three.js: post-processing, a ring, a group, glass, and what is behind the camera': {
      page: page(
        'three',
        `const renderer = new E.WebGLRenderer();
        renderer.setSize(320, 200);
        document.body.append(renderer.domElement);
        const [scene, camera] = [new E.Scene(), new E.PerspectiveCamera(60, 1.6)];
        camera.position.z = 6;
        const add = (name, geometry, x, z, material = {}, parent = scene) => {
          const mesh = Object.assign(new E.Mesh(geometry, new E.MeshBasicMaterial(material)), { name });
          mesh.position.set(x, 0, z);
          parent.add(mesh);
        };
        const ship = Object.assign(new E.Group(), { name: 'Ship' });
        scene.add(ship);
        add('Ring', new E.TorusGeometry(1, 0.3), -3, 0);
        add('Wing', new E.BoxGeometry(), 3, 0, {}, ship);
        add('Glass', new E.PlaneGeometry(20, 20), 0, 2, { transparent: true, opacity: 0.2 });
        add('Room', new E.BoxGeometry(20, 20, 8), 0, 0, { side: E.BackSide });
        add('Behind', new E.BoxGeometry(), 0, 9);
        const composer = new E.EffectComposer(renderer);
        composer.addPass(new E.RenderPass(scene, camera));
        composer.addPass(new E.OutputPass());
        renderer.setAnimationLoop((time) => time < 100 && composer.render());
        onpointerdown = ({ clientX, clientY }) => {
          const ray = new E.Raycaster();
          ray.setFromCamera({ x: clientX / 160 - 1, y: 1 - clientY / 100 }, camera);
          hits.push(ray.intersectObject(scene)[1].object.name);
        };`,
      ),
      routine: `steps: [{ tap: Ring }, { tap: Ship }]\nexpect:\n  - hits.join() === 'Ring,Wing'\n${unseen('Behind')}`,
    },
    ...Object.fromEntries(
      ['observed', 'always'].map((draw) => [
        `three.js: a canvas texture says what was last uploaded, with draw ${draw}`,
        {
          page: page(
            'three',
            `const renderer = new E.WebGLRenderer();
            document.body.append(renderer.domElement);
            const pen = document.createElement('canvas').getContext('2d');
            const map = new E.CanvasTexture(pen.canvas);
            const write = (text) => { pen.clearRect(0, 0, 300, 150); pen.fillText(text, 50, 50); };
            write('Old');
            const scene = new E.Scene().add(new E.Sprite(new E.SpriteMaterial({ map })));
            const camera = new E.PerspectiveCamera().translateZ(3);
            renderer.setAnimationLoop(() => renderer.render(scene, camera));
            onkeydown = ({ key }) => (key === 'w' ? write('New') : (map.needsUpdate = true));`,
          ),
          routine: `draw: ${draw}
steps: [{ key: w }, { assert: { text: Old } }, { assert: { not: { text: New } } }, { key: u }]
expect: { text: New }`,
        },
      ]),
    ),
  },
  async (dir) => {
    for (const [name, contents] of Object.entries(LIBRARIES)) {
      const { outputFiles } = await build({
        stdin: { contents, resolveDir: repo },
        bundle: true,
        format: 'esm',
        write: false,
        mainFields: ['module', 'main'],
      });
      writeFileSync(path.join(dir, `${name}.js`), outputFiles[0].contents);
    }
  },
);
