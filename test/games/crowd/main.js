// 10,000 nodes that all move on every frame. The last is named Hero, which is the worst place for a search.
// The first is hidden.
const COUNT = 10_000;
const [WIDTH, HEIGHT] = [320, 200];

function crowd(make) {
  return Array.from({ length: COUNT }, (_, index) =>
    make(index === COUNT - 1 ? 'Hero' : `extra${index}`, index % WIDTH, (index * 7) % HEIGHT, index > 0),
  );
}

function drift(points) {
  for (const point of points) point.x = (point.x + 1) % WIDTH;
}

const ENGINES = {
  async phaser() {
    const { Game } = await import('phaser');
    let images;
    const scene = {
      create() {
        images = crowd((name, x, y, visible) => this.add.image(x, y, '__WHITE').setName(name).setVisible(visible));
      },
      update: () => drift(images),
    };
    new Game({ width: WIDTH, height: HEIGHT, banner: false, scene });
  },

  async pixi() {
    const { Application, Sprite, Texture } = await import('pixi.js');
    const app = new Application();
    await app.init({ width: WIDTH, height: HEIGHT });
    document.body.append(app.canvas);
    const sprites = crowd((label, x, y, visible) =>
      app.stage.addChild(new Sprite({ texture: Texture.WHITE, label, x, y, visible })),
    );
    app.ticker.add(() => drift(sprites));
  },

  async three() {
    const { Mesh, MeshBasicMaterial, OrthographicCamera, PlaneGeometry, Scene, WebGLRenderer } = await import('three');
    const renderer = new WebGLRenderer();
    renderer.setSize(WIDTH, HEIGHT);
    document.body.append(renderer.domElement);
    const [scene, geometry, material] = [new Scene(), new PlaneGeometry(), new MeshBasicMaterial()];
    // It sees a corner of the crowd, as a game's camera would.
    const camera = new OrthographicCamera(0, WIDTH / 10, HEIGHT / 10, 0, -1, 1);
    const positions = crowd((name, x, y, visible) => {
      const mesh = Object.assign(new Mesh(geometry, material), { name, visible });
      scene.add(mesh);
      return mesh.position.set(x, y, 0);
    });
    renderer.setAnimationLoop(() => {
      drift(positions);
      renderer.render(scene, camera);
    });
  },

  hook() {
    const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
    const context = document.body.appendChild(canvas).getContext('2d');
    const nodes = crowd((name, x, y, visible) => ({ id: name, name, visible, type: 'Dot', position: { x, y } }));
    const positions = nodes.map((node) => node.position);
    window.__GAME_DEBUG__ = { nodes: () => nodes };
    requestAnimationFrame(function frame() {
      requestAnimationFrame(frame);
      drift(positions);
      context.clearRect(0, 0, WIDTH, HEIGHT);
      for (const { x, y } of positions) context.fillRect(x, y, 1, 1);
    });
  },
};

ENGINES[new URLSearchParams(location.search).get('engine')]();
