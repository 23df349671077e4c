// 300 sprites under a label that changes on every frame.
import { Application, Sprite, Text, Texture } from 'pixi.js';
import { ball, HEIGHT, state, times, WIDTH, wander } from './shared.js';

const app = new Application();
await app.init({ width: WIDTH, height: HEIGHT, background: '#123' });
document.body.append(app.canvas);

const texture = Texture.from(ball());
const sprites = times(300, () => app.stage.addChild(new Sprite({ texture, anchor: 0.5 })));
const label = app.stage.addChild(new Text({ text: '', style: { fill: 'white' } }));

app.ticker.add(() => {
  label.text = `Score ${++state.frame}`;
  for (const [index, sprite] of sprites.entries()) {
    sprite.position.copyFrom(wander(index, state.frame));
    sprite.rotation += 0.02;
  }
});
