import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { decode, sizeOf } from '../../harness/visual/picture.ts';
import test from '../ava.ts';
import { mcp } from '../mcp.ts';
import { harness, project, writeFiles } from '../project.ts';
import { hashesOf } from '../stage.ts';

const page = `<!doctype html><body style="margin: 0; background: #00f">
<button id="add" style="width: 60px; height: 30px">Add</button><p id="label">Score 0</p>
<script>
  const S = { score: 0, ticks: 0, x: 0, level: new URLSearchParams(location.search).get('level') };
  const cars = [{ id: 'car', name: 'Car', type: 'Sprite', visible: true, get position() { return { x: S.x, y: 0 }; } }];
  let driving = false;
  onresize = () => { throw new Error('A picture resized the page'); };
  onkeydown = onkeyup = (event) => { driving = event.type === 'keydown' && event.code === 'ArrowRight'; };
  add.onclick = () => { label.textContent = 'Score ' + ++S.score; console.warn('added'); __HARNESS__.signal('added'); };
  window.__GAME_DEBUG__ = { snapshot: () => ({ score: S.score, x: S.x, level: S.level }), nodes: () => cars };
  requestAnimationFrame(function tick() { S.ticks++; S.x += driving ? 2 : 0; requestAnimationFrame(tick); });
</script>`;
const game = { 'harness.yaml': 'offline: true\nviewport: 200x100\n', 'index.html': page };

test('the tool list is short, and wrong arguments get the right ones', async (t) => {
  const outside = project(t, { 'secret.yaml': 'steps: [top-secret]', 'index.html': '' });
  const root = project(t, {
    ...game,
    'routines/bad.yaml': 'stepz: []',
    'routines/add.yaml': 'description: Adds.\nsteps: [{ tap: Add }]',
  });
  symlinkSync(outside, path.join(root, 'link'), 'junction');
  const { call, client } = await mcp(t, root);
  t.true(JSON.stringify(await client.listTools()).length < 20_000);
  t.like(await call('project_status'), { root, routines: ['add: Adds. (macro)'], routineCount: 2 });

  const refusals = [
    ['game_runn', {}, 'usage', /The tools are game_run, /],
    ['game_run', { check: 'true' }, 'usage', /Did you mean checks\?.*The arguments of game_run are routine, args/],
    ['game_run', {}, 'usage', /Give a `routine`/],
    ['game_run', { routine: 'add', until: 'true' }, 'usage', /brings its own/],
    ['game_run', { routine: 'bad' }, 'invalid_routine', /Did you mean steps/],
    ['game_run', { steps: [{ tapp: 'Add' }] }, 'invalid_routine', /Did you mean tap/],
    ['game_run', { routine: path.join(outside, 'secret.yaml') }, 'usage', /outside the project/],
    ['game_run', { steps: [{ run: 'link/secret.yaml' }] }, 'usage', /outside the project/],
    ['game_run', { expect: ['won'] }, 'usage', /goes in `checks`/],
    ['play_start', { game: 'link/index.html' }, 'usage', /outside the project/],
    ['play_start', { game: { root: '..' } }, 'usage', /outside the project/],
    ['play_start', { game: { root: '.', build: 'echo' } }, 'usage', /only harness.yaml/],
    ['play_start', { expect: { 'link/secret.yaml': '0' } }, 'usage', /outside the project/],
    ['play_start', { viewport: 'wide' }, 'usage', /viewport/],
    ['routine_save', { name: '../up' }, 'usage', /name: must be/],
    ['game_observe', { frames: -1 }, 'usage', /frames: /],
    ['game_observe', {}, 'not_running', /Call play_start/],
  ];
  for (const [name, args, error, says] of refusals) {
    const answer = await call(name, args);
    t.like(answer, { isError: true, error }, JSON.stringify(args));
    t.regex(answer.message, says);
  }
  t.like(await call('play_status'), { isError: false, result: { running: false, instances: [] } });
});

test('a round trip is not standing still, a shared name is not one node, and what is not saved is named', async (t) => {
  const { call } = await mcp(t, project(t, game));
  const input = async (steps, more = {}) => (await call('game_input', { steps, ...more })).result;
  await call('play_start');
  await call('game_eval', { js: "cars.push(...[1, 2].map((x) => ({ name: 'Foe', position: { x, y: 0 } })))" });
  const trip = await input([{ key: 'ArrowRight' }, { eval: 'S.x = 0' }, { wait: '1f' }], {
    expect: { Car: 'still' },
    observe: ['Foe'],
  });
  t.like(trip, { ok: false, verdict: 'FAIL input: expect Car still: it moved 6.0 away, and came back' });
  t.like(trip.observed, { Foe: { last: 'unreadable: 2 nodes are named "Foe"' } });

  t.like(await call('game_eval', { js: 'nothing.here' }), { isError: true });
  t.like(await input({ assert: 'false' }), { ok: false });
  t.false('leftOut' in (await call('routine_save', { name: 'whole', checks: 'S.score === 0' })));
  t.like(await call('game_eval', { js: 'S.score = 5; nothing.here' }), { isError: true });
  t.like(await input({ repeat: { times: 2, steps: [{ tap: 'Add' }, { assert: 'false' }] } }), { ok: false });
  const saved = await call('routine_save', { name: 'part', checks: 'S.score === 0' });
  t.like(saved, { saved: true, leftOut: ['eval S.score = 5; nothing.here', 'repeat 2'] });
  t.regex(saved.warning, /may not reach the state/);
});

test('playing by hand: every answer is what was observed', async (t) => {
  const root = project(t, game);
  const { call } = await mcp(t, root);
  const input = async (steps, more = {}) => (await call('game_input', { steps, ...more })).result;
  const value = async (js) => (await call('game_eval', { js })).result.value;
  t.like(await call('play_start', { game: '?level=2', seed: 7 }), {
    matchesDisk: true,
    result: { text: ['Add', 'Score 0'] },
  });

  const tapped = await call('game_input', { steps: [{ tap: 'Add' }] });
  t.like(tapped, { stale: false, revision: hashesOf(root, 'index.html') });
  t.like(tapped.result, {
    ok: true,
    frame: 4,
    changed: { score: [0, 1] },
    text: { appeared: ['Score 1'] },
    events: ['signal added'],
  });
  t.true(tapped.bytes < 2000);
  t.regex((await input({ key: 'q' })).verdict, /^NO CHANGE/);
  t.like(await input({ command: 'cheat' }), { ok: false, steps: [{ status: 'failed' }] });
  t.regex((await input({ tap: 'Nowhere' })).verdict, /^FAIL input: tap Nowhere/);

  // Calls queue, a key stays held between them, and no time passes unless one asks for it.
  const ticks = await value('S.ticks');
  const [, watched] = await Promise.all([
    input({ keyDown: 'ArrowRight' }),
    call('game_observe', { frames: 10, watch: 'S.x', nodes: ['Car', 'Cart'] }),
  ]);
  t.like(watched.result, {
    watch: { 'S.x': { first: 0, last: 20, min: 0, max: 20, changes: 10 } },
    nodes: [{ name: 'Car', position: { x: 20 } }],
    absent: [{ name: 'Cart' }],
  });
  t.is(await value('S.ticks'), ticks + 10);
  t.like(await input({ wait: '2f' }, { expect: { Car: 'still' } }), {
    ok: false,
    verdict: 'FAIL input: expect Car still: it moved 4.0',
  });
  t.like(await input({ keyUp: 'ArrowRight' }, { expect: { Car: 'activity' }, settleMs: 50 }), { ok: false });
  t.like(await call('game_eval', { js: 'nothing.here' }), { isError: true, error: 'unreadable' });

  const shot = await call('game_observe', { screenshot: true });
  t.deepEqual([...decode(shot.png).data.subarray(-4)], [0, 0, 255, 255]);
  t.deepEqual(sizeOf((await call('viewport_screenshot', { maxSize: 100 })).png), { width: 100, height: 50 });
  t.deepEqual(sizeOf((await call('viewport_screenshot', { target: 'add' })).png), { width: 60, height: 30 });
  t.like(await call('viewport_screenshot', { target: 'Nowhere' }), { isError: true });

  const { cursor } = (await call('game_events')).result;
  await value("setTimeout(() => cars.push({ id: 'van', name: 'Van', type: 'Sprite' }), 100); S.score += 5");
  const { frame } = (await call('play_status')).result;
  t.like((await call('game_events', { cursor, kinds: ['spawn'], waitFrames: 60 })).result, {
    frame: frame + 6,
    events: [{ name: 'Van' }],
  });

  // What is saved takes the same frames and has the same settings, and only a routine that passes is kept.
  const same = `$state.level === '2' && $state.score === 6 && S.ticks === ${await value('S.ticks')}`;
  t.like(await call('routine_save', { name: 'drive', checks: '$state.score === 7' }), {
    saved: false,
    result: { status: 'fail' },
  });
  t.false(existsSync(path.join(root, 'routines/drive.yaml')));
  const saved = await call('routine_save', { name: 'drive', description: 'A drive: #1', checks: same });
  t.like(saved, { saved: true, sha256: hashesOf(root, 'routines/drive.yaml')['routines/drive.yaml'] });
  t.like(await call('routine_save', { name: 'drive', checks: same }), { isError: true, error: 'usage' });
  t.like(await call('routine_save', { name: 'drive', checks: 'false', overwrite: true }), { saved: false });
  t.regex(readFileSync(path.join(root, saved.file), 'utf8'), /seed: 7/);
  t.like(await harness(root, ['run', 'drive']), { exit: 0 });

  t.like(await call('play_restart'), { result: { snapshot: { score: 0, level: '2' } } });
  t.like(await call('play_stop'), { stopped: true });
  t.like(await call('game_input', { steps: ['reload'] }), { error: 'not_running' });
});

test('logs and errors: a cursor accounts for every entry', async (t) => {
  const { call } = await mcp(t, project(t, { ...game, 'broken.html': '<script>\nboom();</script>' }));
  const failed = await call('play_start', { game: 'broken.html' });
  t.like(failed, { isError: true, error: 'load_failed', errors: [{ file: 'broken.html', line: 2 }] });
  const errors = (await call('read_errors')).result;
  t.like(errors, { errors: [{ kind: 'uncaught', source: { file: 'broken.html', line: 2 } }], cursor: 1 });

  await call('play_start');
  t.like((await call('read_errors', { cursor: errors.cursor })).result, { errors: [], cursor: 1 });
  await call('game_input', { steps: [{ eval: 'console.log("quiet")' }, { tap: 'Add' }] });
  const { logs, cursor } = (await call('read_logs', { level: 'warn' })).result;
  t.like(logs, [{ level: 'warn', text: 'added', frame: 4 }]);
  t.like((await call('read_logs', { since: logs[0].time })).result, { logs: { length: 0 }, cursor });

  await call('game_eval', { js: 'for (let n = 0; n < 2500; n++) console.log(n)' });
  let page = { cursor, more: 1 };
  let next = 0;
  while (page.more) {
    page = (await call('read_logs', { cursor: page.cursor })).result;
    next += page.missed ?? 0;
    for (const { text } of page.logs) t.is(text, String(next++));
  }
  t.is(next, 2500);
  t.like(await call('read_logs', { cursor: page.cursor + 1 }), { isError: true });
});

test('a press that a failure cut short is released before the game is played on', async (t) => {
  const { call } = await mcp(t, project(t, game));
  const steps = [{ key: { code: 'ArrowRight', frames: 30 } }];
  t.like(await call('game_run', { steps, fail: '$state.x >= 10' }), {
    result: { outcome: { kind: 'fail', frame: 5 } },
  });
  t.like(await call('game_observe', { frames: 10 }), { result: { snapshot: { x: 10 } } });
});

test('game_run: files, cases, controls, instances and long revisions', async (t) => {
  const scripts = Object.fromEntries([...'abcdefghij'].map((name) => [`${name}.js`, `// ${name}`]));
  const tags = Object.keys(scripts).map((name) => `<script src="${name}"></script>`);
  const root = project(t, {
    ...game,
    ...scripts,
    'many.html': page + tags.join(''),
    'routines/add.yaml': `params: { n: number }\ncases: [{ n: 1 }, { n: 2 }, { n: 3 }]\nsteps: [{ tap: Add }]\nexpect: $state.score === $args.n`,
  });
  const { call } = await mcp(t, root);
  const cases = await call('game_run', { routine: 'add' });
  t.like(cases, { isError: false, casesNotRun: 1, result: { status: 'fail', routine: { args: { n: 2 } } } });

  const pix3 = { fixedDeltaSec: 1 / 30, pauseOnOutcome: true, until: [{ kind: 'frames', n: 30 }] };
  const long = await call('game_run', {
    ...pix3,
    game: 'many.html',
    instance: 'b',
    expect: { 'res://a.js': hashesOf(root, 'a.js')['a.js'] },
  });
  t.like(long, { revisionCount: 12, result: { status: 'pass', metrics: { gameTimeMs: 1000 } } });
  t.deepEqual(long.revision, hashesOf(root, 'a.js'));
  t.like(JSON.parse(readFileSync(long.reportPath, 'utf8')).revision, hashesOf(root, 'j.js', 'many.html'));
  t.true(long.bytes < 2000);

  writeFiles(root, { 'j.js': '' });
  t.like(await call('game_observe', { instance: 'b' }), { stale: true, result: { frame: 30, snapshot: { score: 0 } } });
  t.like(await call('game_observe'), { stale: false, result: { frame: 4, snapshot: { score: 1 } } });
  t.like((await call('play_status')).result.instances, [{ instance: 'main' }, { instance: 'b' }]);

  const hollow = await call('game_run', { steps: [{ key: 'q' }], until: 'S.ticks > 20', control: true });
  t.like(hollow.result, { ok: false, outcome: { kind: 'control' } });
  t.like(await call('game_run', { routine: 'add', args: { n: 1 }, control: true }), { result: { status: 'pass' } });
});
