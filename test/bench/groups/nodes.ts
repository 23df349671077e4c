// A node predicate on every frame of a scene of 10,000 nodes. The limit is the same run without it.
import path from 'node:path';
import { build } from 'vite';
import { repo } from '../../project.ts';
import type { Group, Row } from '../bench.ts';
import { play } from '../ours.ts';

const FRAMES = 600;
const TRIES = 3;

const PREDICATES = {
  // It follows one node.
  property: { nodeProperty: { name: 'Hero', path: 'position.x', op: 'lt', value: -1 } },
  // It has to look at every node.
  appeared: { nodeAppeared: 'Boss' },
};

function row(engine: string, kind: keyof typeof PREDICATES): Row {
  return {
    name: `${kind}, ${engine}`,
    async measure(dir) {
      await build({ root: path.join(repo, 'test/games/crowd'), logLevel: 'error', build: { outDir: `${dir}/game` } });
      const routine = { game: { root: '../game', entry: `index.html?engine=${engine}` }, until: { frames: FRAMES } };
      const speed = async (fail: object[]) => (await play(dir, { ...routine, fail })).metrics.framesPerSecond;
      // In turns and at their best, since the difference is smaller than the noise.
      const best = { ours: 0, limit: 0 };
      for (let tries = 0; tries < TRIES; tries++) {
        best.limit = Math.max(best.limit, await speed([]));
        best.ours = Math.max(best.ours, await speed([PREDICATES[kind]]));
      }
      return best;
    },
  };
}

export const nodes: Group = {
  name: '10,000 nodes',
  unit: 'frames',
  rows: ['phaser', 'pixi', 'three', 'hook'].flatMap((engine) => [row(engine, 'property'), row(engine, 'appeared')]),
};
