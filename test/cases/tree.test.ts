import path from 'node:path';
import { inlineRoutine } from '../../harness/routine/index.ts';
import { playRoutine } from '../../harness/run/play/play-routine.ts';
import { Rig } from '../../harness/run/rig.ts';
import { Session } from '../../harness/run/session/session.ts';
import test from '../ava.ts';
import { harness, project } from '../project.ts';

const files = {
  'index.html': `<body style="margin:0"><canvas id="c" style="display:block"></canvas>
  <button onclick="things.push({ id: 'b1', name: 'Boss', position: { x: 1, y: NaN } })">Play</button>
  <button class="buy">Buy</button><button class="buy">Buy</button><button disabled>Locked</button><button hidden>Later</button>
  <script>
    Object.assign(c.getContext('2d'), { font: '20px sans-serif' }).fillText('Options', 200, 100);
    const sparks = Array.from({ length: 300 }, (_, index) => ({ name: 'spark' + index, visible: false }));
    const hero = { name: 'Hero', type: 'Player', position: { x: 5, y: 6 }, bounds: { x: 10, y: 20, width: 30, height: 40 } };
    const things = [{ name: 'Level', children: [...sparks, hero] }];
    window.__GAME_DEBUG__ = { nodes: () => things, actions: () => ['win'], action() {} };
  </script>`,
  'routines/start.yaml': 'steps: [{ tap: Play }]\nexpect: { text: Nope }\n',
};

test('tree lists the nodes at frame 0, and a crowd does not push out the rest', async (t) => {
  const { exit, stdout, stderr } = await harness(project(t, files), ['tree', '--limit', '12']);
  t.is(exit, 0);
  t.regex(stdout, /^Node Level box .*\n {2}Node spark0 hidden$/m);
  t.regex(stdout, /^ {2}Player Hero at \(5, 6\) box 10,20 30x40$/m);
  t.regex(stdout, /^button\.buy "Buy"/m);
  t.regex(stdout, /^text "Options"/m);
  t.regex(stderr, /308 nodes at frame 0, of which 12 are listed/);
});

test('tree lists the nodes after a routine, even one that fails', async (t) => {
  const { exit, json } = await harness(project(t, files), ['tree', 'start', '--find', 'boss', '--json']);
  t.is(exit, 1);
  t.like(json, { ok: false, frame: 4, total: 1, nodes: [{ id: 'b1', name: 'Boss' }] });
});

test('the probe says what can be pressed, what is shown, what spawns and what is lost', async (t) => {
  const cwd = project(t, files);
  const rig = new Rig();
  t.teardown(() => rig.close());
  const routine = await inlineRoutine({ cwd, name: 'play', body: { steps: [{ tap: 'Play' }] } });
  const outDir = path.join(cwd, 'out');
  const session = new Session(rig, routine, { outDir });
  t.teardown(() => session.close());
  await session.start();
  const { call } = session.live.page;

  const buy = (index) => ({ target: 'Buy', index });
  const targets = await call('targets');
  t.deepEqual(
    targets.map(({ place }) => place),
    [{ target: 'Hero' }, { target: 'Play' }, buy(0), buy(1), { target: 'Options' }],
  );
  for (const { point, place } of targets) t.like(await call('targetAt', point), { place });
  t.is(await call('targetAt', { x: 100, y: 10 }), null);
  t.deepEqual(await call('visibleText'), ['Play', 'Buy', 'Buy', 'Locked', 'Options']);
  t.deepEqual(await call('commands'), ['win']);
  t.is(await call('firstNonFinite'), null);

  await call('reportSpawns');
  await playRoutine(session, routine, { runDir: outDir, finalPicture: false });
  t.is(await call('firstNonFinite'), 'Node "Boss" is at (1, NaN)');
  t.like(session.journal.events.since(0), { entries: [{ kind: 'spawn', name: 'Boss', node: 'b1' }] });
  t.is(session.journal.events.total, 1);
});
