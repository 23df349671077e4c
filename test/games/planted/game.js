// A small sound game with a menu, a shop, a bag, a pause and an ending. `?fault=NAME` plants one fault in it.
const fault = new URLSearchParams(location.search).get('fault');
const canvas = document.querySelector('canvas');
const pen = canvas.getContext('2d');
const game = { screen: 'menu', gold: 3, items: ['rope'], hero: { x: 160, y: 150 }, ticks: 0 };
const held = new Set();
let arrows = [];
let isStuck = false;
let scale = 1;
let dragFrom;

const show = (screen) => () => {
  game.screen = screen;
};

function buy() {
  // fail: the price is not checked.
  if (game.gold < 2 && fault !== 'fail') return;
  game.gold -= 2;
  game.items.push('torch');
}

function sell() {
  // hang: looks for ever for something to sell.
  while (fault === 'hang' && game.items.length === 0) game.ticks++;
  if (game.items.pop()) game.gold++;
}

function drop() {
  // throw: the bag may be empty.
  if (game.items.length === 0 && fault !== 'throw') return;
  console.log(`dropped the ${game.items.pop().toUpperCase()}`);
}

async function save() {
  // reject: nobody catches this.
  if (fault === 'reject' && game.screen === 'paused') throw new Error('cannot save while paused');
}

function rememberArrow(code) {
  arrows = [...arrows, code].slice(-3);
  // load: a secret that the state does not show asks, two seconds later, for a file that is not there.
  if (fault === 'load' && arrows.join() === 'ArrowUp,ArrowUp,ArrowDown') setTimeout(() => fetch('secret.json'), 2000);
}

const BUTTONS = {
  menu: { Play: show('field') },
  field: { Shop: show('shop') },
  shop: { Buy: buy, Sell: sell, Leave: show('field') },
  bag: { Drop: drop },
  paused: { Quit: show('quit') },
  quit: { Stay: show('paused'), Really: show('over') },
  over: {},
};
const KEYS = {
  field: { KeyI: show('bag'), KeyP: show('paused') },
  bag: { Escape: show('field') },
  paused: { KeyP: show('field') },
};

const buttons = () =>
  Object.entries(BUTTONS[game.screen]).map(([name, press], index) => ({
    name,
    press,
    bounds: { x: 20 + 100 * index, y: 60, width: 80, height: 30 },
  }));

addEventListener('keydown', ({ code }) => {
  if (isStuck) return;
  held.add(code);
  if (game.screen === 'field' && code.startsWith('Arrow')) rememberArrow(code);
  KEYS[game.screen]?.[code]?.();
});
addEventListener('keyup', ({ code }) => held.delete(code));

canvas.addEventListener('pointerdown', ({ offsetX: x, offsetY: y }) => {
  dragFrom = x;
  const under = buttons().find(({ bounds }) => x >= bounds.x && x < bounds.x + 80 && y >= 60 && y < 90);
  if (!isStuck) under?.press();
});
canvas.addEventListener('pointerup', ({ offsetX }) => {
  // console: swiping to the bag's next page, which was never made.
  if (fault === 'console' && game.screen === 'bag' && dragFrom - offsetX > 60) console.error('the bag has no page 2');
});

addEventListener('blur', () => {
  // lock: pausing twice takes the input away for good, while the clock runs on.
  if (fault === 'lock' && game.screen === 'paused') isStuck = true;
  if (game.screen === 'field') game.screen = 'paused';
});
addEventListener('resize', () => {
  // nan: in a narrow window this comes to 0, and the next step divides by it.
  scale = fault === 'nan' ? Math.floor(innerWidth / 400) : 1;
});

function draw() {
  pen.fillStyle = '#123';
  pen.fillRect(0, 0, 320, 200);
  pen.fillStyle = '#fff';
  pen.font = '16px sans-serif';
  pen.fillText(game.screen === 'over' ? 'Game over' : `Gold ${game.gold}`, 20, 30);
  pen.fillText(`Time ${Math.floor(game.ticks / 60)}`, 220, 30);
  for (const { name, bounds } of buttons()) pen.fillText(name, bounds.x + 10, bounds.y + 20);
  pen.fillRect(game.hero.x - 5, game.hero.y - 5, 10, 10);
}

requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  game.ticks++;
  const way = Number(held.has('ArrowRight')) - Number(held.has('ArrowLeft'));
  if (game.screen === 'field' && way !== 0) game.hero.x = (game.hero.x + way / scale + 320) % 320;
  draw();
});

window.__GAME_DEBUG__ = {
  snapshot: () => game,
  nodes: () => [{ name: 'Hero', position: game.hero }, ...buttons()],
  actions: () => ['save'],
  action: () => void save(),
};
