// The ways of building a game that Gem does not show.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { repo } from '../project.ts';
import { scenarios } from '../scenarios.ts';

const LIBRARIES = {
  phaser: "export * from 'phaser';",
  pixi: "export * from 'pixi.js';",
  three: `export * from 'three';
    export { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
    export { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
    export { OutputPass } from 'three/addons/postprocessing/OutputPass.js';`,
};

const page = (library, code) =>
  `<script type="module">import * as E from './${library}.js'; window.hits = []; ${code}</script>`;
const unseen = (...names) => names.map((name) => `  - $node('${name}').visible === false\n`).join('');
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
