// Gem, built by Vite for production in each engine, played by the example routines.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { parse, stringify } from 'yaml';
import { repo } from '../project.ts';
import { scenarios } from '../scenarios.ts';

const NO_GLOBALS =
  "!['Phaser', 'PHASER_GAME', 'PIXI', 'THREE', 'BABYLON', 'game', 'app'].some((name) => name in window)";

// What each engine's own object offers, the gem's type, and where its orbit is centred in the world.
const phaser = { game: '$game.isBooted', type: 'Image', centre: 1000, radius: 90, world: { x: 1000, y: 500 } };
const pixi = {
  game: '$game.stage.children.length > 0',
  type: 'Graphics',
  centre: 1000,
  radius: 90,
  world: phaser.world,
};
const solid = { type: 'Mesh', centre: 20, radius: 3, world: { x: 20, y: 0 } };
const ENGINES = {
  phaser,
  phaser3: phaser,
  pixi,
  pixi7: pixi,
  three: { ...solid, game: '$game.camera.isPerspectiveCamera' },
  babylon: { ...solid, game: '$game.activeCamera.name === "Eye"' },
};

const BUGS = {
  hidden: { ends: 'step', says: /"gem" is hidden, because \w+ "(Cave|World)" is/i },
  covered: { ends: 'step', says: /"gem" is covered by \w+ "Veil"/i },
  hud: { ends: 'step', says: /"Score 0"/ },
};

function example(engine, query = '') {
  const routine = parse(readFileSync(path.join(repo, `routines/engines/${engine}.yaml`), 'utf8'));
  return { ...routine, maxFrames: 10, game: { root: `../${engine}`, entry: `index.html${query}` } };
}

/** The example, with readings of the gem put in while it is there. */
function inspected(engine, { game, type, centre, radius, world }) {
  const routine = example(engine);
  const readings = [
    NO_GLOBALS,
    game,
    `$node('Gem').type === '${type}' && $nodes('${type}').length === 1`,
    `Math.abs($node('Gem').position.x - ${centre} - ${radius} * Math.cos(performance.now() / 400)) < ${radius / 10}`,
    { kind: 'nodeProperty', name: 'gem', path: 'visible', op: 'eq', value: true },
    { not: { text: 'Play' } },
  ];
  // The camera looks at the middle of the orbit.
  const atMiddle = [
    { eval: "addEventListener('pointermove', (event) => { window.at = [event.clientX, event.clientY]; })" },
    { hover: { ...world, space: 'world' } },
    { remember: { name: 'box', js: "document.querySelector('canvas').getBoundingClientRect().toJSON()" } },
    { assert: 'Math.hypot(at[0] - $vars.box.x - $vars.box.width / 2, at[1] - $vars.box.y - $vars.box.height / 2) < 2' },
  ];
  routine.steps.splice(2, 0, { wait: '2f' }, ...readings.map((reading) => ({ assert: reading })), ...atMiddle);
  return routine;
}

const all = {};
for (const [engine, facts] of Object.entries(ENGINES)) {
  all[`${engine}: taps a moving node and reads the HUD`] = { routine: stringify(inspected(engine, facts)) };
  for (const [bug, wanted] of Object.entries(BUGS)) {
    all[`${engine}: the bug "${bug}" turns it red`] = { routine: stringify(example(engine, `?bug=${bug}`)), ...wanted };
  }
}

for (const engine of ['phaser', 'pixi']) {
  const routine = example(engine);
  const steps = [routine.steps[0], { wait: '2f' }, { assert: "$node('Gem').visible" }, { eval: '$game.destroy()' }];
  all[`${engine}: a game that is destroyed has not lost its gem`] = {
    routine: stringify({ game: routine.game, maxFrames: 10, steps, until: { nodeGone: 'Gem' } }),
    ends: 'timeout',
    says: /no longer tells of any nodes/,
  };
}

scenarios(all, async (dir) => {
  for (const engine of Object.keys(ENGINES)) {
    const root = path.join(repo, 'design/games/gem', engine);
    await build({ root, mode: 'production', logLevel: 'error', build: { outDir: path.join(dir, engine) } });
  }
});
