// For PixiJS 8 and 7 alike. `make` hides where they differ.
import { bug, HEIGHT, orbit, scorer, WIDTH } from './rules.js';

export const options = {
  width: WIDTH,
  height: HEIGHT,
  background: 0x141a33,
  resolution: devicePixelRatio,
  autoDensity: true,
};

function listen(node, event, listener) {
  node.eventMode = 'static';
  return node.on(event, listener);
}

function centred(text) {
  text.anchor.set(0.5);
  text.position.set(WIDTH / 2, HEIGHT / 2);
  return text;
}

function play({ stage, ticker }, make) {
  const world = stage.addChild(make.container('World'));
  world.pivot.set(1000, 500);
  world.position.set(WIDTH / 2, HEIGHT / 2);
  world.scale.set(1.25);

  const gem = world.addChild(make.disc('Gem', 8, 0x4ae0ff));
  const hud = stage.addChild(make.text('Score 0'));
  hud.position.set(10, 8);
  const win = () => {
    gem.removeFromParent();
    stage.addChild(centred(make.bitmapText('You win')));
  };
  listen(gem, 'pointerdown', scorer({ show: (text) => Object.assign(hud, { text }), win }));

  const move = () => {
    const { x, y } = orbit(performance.now());
    gem.position.set(1000 + x * 90, 500 + y * 40);
  };
  move();
  ticker.add(move);

  if (bug === 'hidden') world.alpha = 0;
  if (bug === 'covered') listen(stage.addChild(make.disc('Veil', 400, 0x884444)), 'pointerdown', () => {});
}

export function start(app, make) {
  const button = app.stage.addChild(centred(make.text('Play')));
  listen(button, 'pointerup', () => {
    button.removeFromParent();
    play(app, make);
  });
}
