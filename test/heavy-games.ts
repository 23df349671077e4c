// Drawing-heavy games, for the benchmark and for comparing held draws with drawn ones.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { repo } from './project.ts';

const LITTLEJS = ['platformer', 'box2d', 'breakout'];
const BUNDLED = ['phaser', 'phaser3', 'pixi', 'three', 'three-effects', 'babylon', 'sprites'];

export const HEAVY_GAMES = [...LITTLEJS, ...BUNDLED];

/** Gives the `game` and `ready` settings for one of them. Those of test/games/heavy are built into `dir`. */
export async function heavyGame(name: string, dir: string) {
  if (LITTLEJS.includes(name)) {
    const game = { root: path.join(repo, 'node_modules/littlejsengine'), entry: `examples/${name}/index.html` };
    const engine = "await import('/dist/littlejs.esm.js')";
    return { game, refs: { state: engine }, ready: 'state.frame > 0' };
  }
  const root = path.join(dir, name);
  const entryPoints = [path.join(repo, 'test/games/heavy', `${name}.js`)];
  await build({ entryPoints, outfile: path.join(root, 'game.js'), bundle: true, minify: true, format: 'esm' });
  const page = '<!doctype html><body style="margin: 0; overflow: hidden"><script type="module" src="game.js"></script>';
  writeFileSync(path.join(root, 'index.html'), page);
  return { game: { root, entry: 'index.html' }, ready: 'state.frame > 0' };
}
