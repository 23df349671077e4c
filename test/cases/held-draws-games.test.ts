// Real engines, through the command: held draws leave the same pictures as drawing every frame.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import test from '../ava.ts';
import { HEAVY_GAMES, heavyGame } from '../heavy-games.ts';
import { harness, project, writeFiles } from '../project.ts';

const steps = [{ wait: { frames: 6 } }, { screenshot: 'early' }, { wait: { frames: 8 } }];

for (const name of HEAVY_GAMES) {
  test(name, async (t) => {
    const dir = project(t);
    const routine = { ...(await heavyGame(name, dir)), viewport: '320x180', steps, expect: 'state.frame > 10' };
    writeFiles(dir, {
      'routines/held.json': JSON.stringify(routine),
      'routines/drawn.json': JSON.stringify({ ...routine, draw: 'always' }),
    });
    const { exit, json, text } = await harness(dir, ['run', 'held', 'drawn', '--json', '--workers', '1']);
    t.is(exit, 0, text);

    const [held, drawn] = ['held', 'drawn'].map(
      (routine) => json.runs.find((run) => run.result.routine.name === routine).result,
    );
    const pictures = ({ screenshots }) => screenshots.map(({ path }) => PNG.sync.read(readFileSync(path)).data);
    const [early, last] = pictures(held);
    t.false(early.equals(last), 'the picture moves');
    t.true(Buffer.concat([early, last]).equals(Buffer.concat(pictures(drawn))), 'the pictures are the same');
    t.is(held.metrics.draws.calls, drawn.metrics.draws.calls);
    t.is(drawn.metrics.draws.skipped, 0);
    t.true(held.metrics.draws.skipped > 20, JSON.stringify(held.metrics.draws));
  });
}
