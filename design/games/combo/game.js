// The rules: catch each star before it fades. Quick catches raise the multiplier, and a pause resets it.
const ROUND_MS = 30_000;
const COMBO_MS = 1500;
const STAR_MS = 4000;
const TOP_MULTIPLIER = 5;
const LONGEST_FRAME_MS = 100;
const STAR_KEYS = ['A', 'S', 'D', 'F'];

const canvas = document.querySelector('canvas');
const newRound = () => ({ score: 0, lives: 3, hits: 0, streak: 0, multiplier: 1, comboMs: 0, timeMs: ROUND_MS });

const game = {
  ...newRound(),
  phase: 'menu',
  paused: false,
  best: Number(localStorage.getItem('combo.best')) || 0,
  star: null,
  sparks: [],
  popups: [],
  clock: 0,
  button: { x: 520, y: 400, width: 240, height: 76 },
  roundMs: ROUND_MS,
  fullComboMs: COMBO_MS,
};

const between = (low, high) => low + Math.random() * (high - low);
const signal = (name, node) => window.__HARNESS__?.signal(name, node);

function spawnStar() {
  // Always on the other half of the sky, so that one press can never catch two stars.
  const x = game.star?.x < 640 ? between(720, 1120) : between(160, 560);
  const lifeMs = Math.max(1800, STAR_MS - game.hits * 60);
  const key = STAR_KEYS[Math.floor(between(0, STAR_KEYS.length))];
  game.star = { x, y: between(200, 480), radius: 56, key, lifeMs, ageMs: 0 };
}

function start() {
  if (game.phase === 'playing') return false;
  Object.assign(game, newRound(), { phase: 'playing' });
  spawnStar();
  sound.start();
  signal('start', 'Play');
  return true;
}

function finish() {
  if (game.phase !== 'playing') return false;
  breakCombo();
  Object.assign(game, { phase: 'over', star: null, best: Math.max(game.best, game.score) });
  localStorage.setItem('combo.best', game.best);
  sound.over();
  signal('over');
  return true;
}

function burst({ x, y }, color) {
  for (let count = 0; count < 22; count++) {
    game.sparks.push({ x, y, color, angle: between(0, 2 * Math.PI), reach: between(50, 190), ageMs: 0, lifeMs: 650 });
  }
}

function hit() {
  game.hits++;
  game.streak++;
  game.multiplier = Math.min(game.streak, TOP_MULTIPLIER);
  game.comboMs = COMBO_MS;
  const points = 10 * game.multiplier;
  game.score += points;
  burst(game.star, '#ffd866');
  game.popups.push({ x: game.star.x, y: game.star.y, text: `+${points}`, ageMs: 0, lifeMs: 800 });
  sound.hit(game.multiplier);
  signal('hit', 'Star');
  spawnStar();
}

function breakCombo() {
  Object.assign(game, { streak: 0, multiplier: 1, comboMs: 0 });
}

function loseStar() {
  game.lives--;
  breakCombo();
  burst(game.star, '#ff6b8b');
  sound.miss();
  signal('miss', 'Star');
  if (game.lives === 0) finish();
  else spawnStar();
}

function update(ms) {
  const lasting = (things) => things.filter((thing) => thing.ageMs + ms < thing.lifeMs);
  game.clock += ms;
  game.sparks = lasting(game.sparks);
  game.popups = lasting(game.popups);
  for (const thing of [...game.sparks, ...game.popups]) thing.ageMs += ms;
  if (game.phase !== 'playing') return;

  game.timeMs = Math.max(0, game.timeMs - ms);
  game.comboMs -= ms;
  game.star.ageMs += ms;
  if (game.comboMs <= 0) breakCombo();
  if (game.timeMs === 0) finish();
  else if (game.star.ageMs >= game.star.lifeMs) loseStar();
}

function attempt(isCaught) {
  if (isCaught) hit();
  else breakCombo();
}

canvas.addEventListener('pointerdown', (event) => {
  game.paused = false;
  const box = canvas.getBoundingClientRect();
  const x = ((event.clientX - box.left) * canvas.width) / box.width;
  const y = ((event.clientY - box.top) * canvas.height) / box.height;
  const { star, button } = game;
  if (star) attempt(Math.hypot(x - star.x, y - star.y) <= star.radius);
  else if (x >= button.x && x <= button.x + button.width && y >= button.y && y <= button.y + button.height) start();
});

addEventListener('keydown', ({ code, repeat }) => {
  if (repeat) return;
  game.paused = false;
  const key = STAR_KEYS.find((letter) => code === `Key${letter}`);
  if (code === 'Enter' || code === 'Space') start();
  else if (key && game.star) attempt(key === game.star.key);
});

addEventListener('blur', () => {
  game.paused = game.phase === 'playing';
});
addEventListener('focus', () => {
  game.paused = false;
});

let lastTime;
requestAnimationFrame(function frame(time) {
  requestAnimationFrame(frame);
  // A tab that was hidden comes back with one very long frame.
  if (!game.paused) update(Math.min(time - (lastTime ?? time), LONGEST_FRAME_MS));
  lastTime = time;
  draw(canvas.getContext('2d'), game);
});
