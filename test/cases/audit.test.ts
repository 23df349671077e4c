import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import test from '../ava.ts';
import { harness, project, writeFiles } from '../project.ts';

/** `extra` runs on every tick. `outside` is a number that differs on every start. */
const game = (extra = '', hook = 'window.__GAME_DEBUG__ = { snapshot: () => s };') => `<!doctype html>
<canvas width="80" height="40"></canvas><script>
  const s = { ticks: 0, keys: 0, luck: Math.random(), enemy: { x: 0 }, page: location.href };
  ${hook}
  let outside;
  fetch('COUNTER').then((answer) => answer.json()).then((count) => { outside = count; });
  onkeydown = () => s.keys++;
  const pen = document.querySelector('canvas').getContext('2d');
  (function tick() {
    if (s.keys > 0) s.ticks++;
    pen.clearRect(0, 0, 80, 40);
    ${extra}
    requestAnimationFrame(tick);
  })();
</script>`;

const STEPS = 'steps: [{ key: a }, { wait: 20f }]';

async function auditProject(t, files) {
  let count = 0;
  const server = createServer((_request, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*').end(String(++count));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  t.teardown(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const filled = Object.entries(files).map(([name, text]) => [name, text.replace('COUNTER', url)]);
  return project(t, { ...Object.fromEntries(filled), 'harness.yaml': 'viewport: 120x80\nready: outside > 0\n' });
}

const findingsOf = (run) => Object.fromEntries(run.result.audit.map((finding) => [finding.check, finding]));
const byName = ({ runs }) => Object.fromEntries(runs.map((run) => [run.result.routine.name, run]));

test('an audit passes a sound routine, and reports on other seeds and the real clock without judging them', async (t) => {
  const dir = await auditProject(t, {
    'index.html': game('pen.fillRect(s.ticks, 0, 9, 9);'),
    'routines/sound.yaml': `${STEPS}\nexpect: $state.keys === 1`,
  });
  const { json: first } = await harness(dir, ['run', '--json']);
  const { luck } = first.runs[0].result.game.snapshot;
  writeFiles(dir, { 'routines/sound.yaml': `${STEPS}\nexpect: [$state.keys === 1, $state.luck === ${luck}]` });

  const { exit, text } = await harness(dir, ['audit', '--seeds', '1..2']);
  t.is(exit, 0, text);
  t.regex(text, /✓ control +without its input it fails \(expect, frame 24\)/);
  t.regex(text, /✓ repeat +the same on 25 frames and in 1 picture/);
  t.regex(text, /✓ drawn +the same on 25 frames/);
  t.regex(text, /! seeds +passes on 1 of 2 seeds \(50%\), always on frame 24; fails on 2/);
  t.regex(text, /✓ real-clock +the same verdict/);
});

test('an audit names a hollow routine, and the first frame and value at which two runs part', async (t) => {
  const dir = await auditProject(t, {
    'index.html': game(),
    // The difference lasts for one frame, and is gone by the end.
    'state.html': game('s.enemy.x = s.ticks === 7 ? outside : 0;'),
    'pixels.html': game('if (s.ticks > 5 && s.ticks < 15) pen.fillRect(outside % 70, 0, 9, 9);', ''),
    'routines/hollow.yaml': `${STEPS}\nexpect: $state.enemy.x === 0`,
    'routines/inert.yaml': `control: false\n${STEPS}\nexpect: $state.enemy.x === 0`,
    'routines/state.yaml': `game: ../state.html\n${STEPS}\nexpect: $state.keys === 1`,
    'routines/pixels.yaml': `game: ../pixels.html\n${STEPS}\nexpect: s.keys === 1`,
  });
  const { exit, json } = await harness(dir, ['audit', '--json', '--no-real-clock', '--seeds', '2', '--workers', '1']);
  const { hollow, inert, state, pixels } = byName(json);
  t.is(exit, 1);

  t.regex(hollow.result.verdict, /^FAIL hollow: It passes without its input too/);
  t.like(findingsOf(hollow), { control: { status: 'failed' }, repeat: { status: 'ok' }, drawn: { status: 'ok' } });
  t.like(inert.result, { status: 'pass' });
  t.like(findingsOf(inert), { control: { status: 'skipped' } });

  t.like(state.result.outcome, { kind: 'diverged', frame: 7 });
  t.regex(state.result.verdict, /on frame 7, \$state\.enemy\.x is \d+ where it was \d+/);
  t.like(findingsOf(state), {
    repeat: { parting: { frame: 7, what: '$state.enemy.x' } },
    drawn: { status: 'skipped' },
  });

  t.like(pixels.result.outcome, { kind: 'diverged', frame: 6 });
  t.true(findingsOf(pixels).repeat.parting.values.every((file) => existsSync(file)));
});

test('--seeds gives a pass rate and the spread of frames, and --control reaches every routine', async (t) => {
  const dir = project(t, {
    'harness.yaml': 'offline: true\nviewport: 120x80\n',
    'index.html': `<script>
      const s = { roll: Math.random(), done: false };
      window.__GAME_DEBUG__ = { snapshot: () => s };
      setTimeout(() => { s.done = true; }, 200 + s.roll * 1000);
    </script>`,
    'routines/roll.yaml': 'steps: [{ key: a }]\nuntil: $state.done\nexpect: $state.roll < 0.5',
  });
  const { exit, json } = await harness(dir, ['run', '--json', '--seeds', '1..5,9']);
  const runs = json.runs.map(({ result }) => ({ ...result.routine, ...result.game.snapshot, ...result.outcome }));
  const frames = runs.filter(({ roll }) => roll < 0.5).map(({ frame }) => frame);
  t.is(exit, 1);
  t.deepEqual(
    runs.map(({ seed }) => seed),
    [1, 2, 3, 4, 5, 9],
  );
  t.true(frames.length > 1 && frames.length < 6);
  t.regex(json.runs[5].result.verdict, /roll \[seed 9\]/);
  t.like(json.suite.seeds[0], {
    routine: 'roll',
    passRate: frames.length / 6,
    failedSeeds: runs.filter(({ roll }) => roll >= 0.5).map(({ seed }) => seed),
    frames: { min: Math.min(...frames), max: Math.max(...frames) },
  });

  const seed = String(runs.find(({ roll }) => roll < 0.5).seed);
  const controlled = await harness(dir, ['run', '--json', '--seed', seed, '--control']);
  t.is(controlled.json.runs[0].result.outcome.kind, 'control');

  for (const [seeds, error] of [
    ['5..1', 'usage'],
    ['a', 'usage'],
    ['1..999999999', 'limit'],
  ]) {
    t.like((await harness(dir, ['run', '--json', '--seeds', seeds])).json, { error });
  }
});
