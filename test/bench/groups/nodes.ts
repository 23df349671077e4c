// A node predicate on every frame of a scene of 10,000 nodes. The limit is the same run without it.
import path from 'node:path';
import { build } from 'vite';
import { inlineRoutine } from '../../../harness/routine/index.ts';
import { playRoutine } from '../../../harness/run/play/play-routine.ts';
import { Rig } from '../../../harness/run/rig.ts';
import { Session } from '../../../harness/run/session/session.ts';
import { repo } from '../../project.ts';
import type { Group, Measures, Row } from '../bench.ts';

const FRAMES = 200;
const TURNS = 17;

const PREDICATES = {
  // It follows one node.
  property: { nodeProperty: { name: 'Hero', path: 'position.x', op: 'lt', value: -1 } },
  // These have to look at every node.
  appeared: { nodeAppeared: 'Boss' },
  hidden: { nodeProperty: { name: 'extra0', path: 'visible', op: 'eq', value: true } },
  text: { text: 'Game over' },
};

/** Frames in a second of the page's CPU time, since the difference is smaller than the noise of wall time. */
async function speed(session: Session, cwd: string, fail: object[]): Promise<number> {
  const { cdp } = session.live.page.tab;
  const cpu = async () => (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime');
  const routine = await inlineRoutine({ cwd, name: 'bench', body: { steps: [{ wait: { frames: FRAMES } }], fail } });
  const before = await cpu();
  const { result } = await playRoutine(session, routine, { runDir: cwd, finalPicture: false });
  if (!result.ok) throw new Error(result.verdict);
  return FRAMES / ((await cpu()).value - before.value);
}

function row(engine: string, kind: keyof typeof PREDICATES): Row {
  return {
    name: `${kind}, ${engine}`,
    async measure(cwd) {
      await build({ root: path.join(repo, 'test/games/crowd'), logLevel: 'error', build: { outDir: `${cwd}/game` } });
      const body = { game: { root: 'game', entry: `index.html?engine=${engine}` }, uses: ['Hero'] };
      const rig = new Rig();
      const session = new Session(rig, await inlineRoutine({ cwd, name: 'bench', body }), { outDir: `${cwd}/out` });
      try {
        await session.start();
        await session.live.page.tab.cdp.send('Performance.enable');
        // The machine's speed drifts, so each turn is compared with its own neighbour.
        const turns: Measures[] = [];
        while (turns.length < TURNS)
          turns.push({ limit: await speed(session, cwd, []), ours: await speed(session, cwd, [PREDICATES[kind]]) });
        turns.sort((a, b) => a.limit / a.ours - b.limit / b.ours);
        return { ...turns[TURNS >> 1], note: 'CPU time' };
      } finally {
        await session.close();
        await rig.close();
      }
    },
  };
}

export const nodes: Group = {
  name: '10,000 nodes',
  unit: 'frames',
  rows: ['phaser', 'pixi', 'three', 'hook'].flatMap((engine) =>
    Object.keys(PREDICATES).map((kind) => row(engine, kind as keyof typeof PREDICATES)),
  ),
};
