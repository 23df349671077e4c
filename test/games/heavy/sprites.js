// A 2D canvas: a sky, 1,000 turning sprites, health bars and a score. The first sprite follows the mouse.
import { ball, HEIGHT, state, times, WIDTH, wander } from './shared.js';

const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
const g = document.body.appendChild(canvas).getContext('2d');
const balls = times(8, (index) => ball(index * 45));
const sky = g.createLinearGradient(0, 0, 0, HEIGHT);
sky.addColorStop(0, '#124');
sky.addColorStop(1, '#524');

state.moves = 0;
addEventListener('pointermove', ({ x, y }) => Object.assign(state, { mouse: { x, y }, moves: state.moves + 1 }));

requestAnimationFrame(function loop() {
  requestAnimationFrame(loop);
  state.frame++;
  g.fillStyle = sky;
  g.fillRect(0, 0, WIDTH, HEIGHT);
  g.fillStyle = '#6f6';
  for (let index = 0; index < 1000; index++) {
    const { x, y } = (index === 0 && state.mouse) || wander(index, state.frame);
    g.save();
    g.translate(x, y);
    if (index % 10 === 0) g.fillRect(-20, -32, 40, 4);
    g.rotate(index + state.frame / 50);
    g.drawImage(balls[index % balls.length], -24, -24);
    g.restore();
  }
  g.font = 'bold 32px sans-serif';
  g.fillStyle = 'white';
  g.fillText(`Score ${state.frame}`, 20, 40);
});
