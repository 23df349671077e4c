import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { createHarness } from '../../dist/index.js';
import test from '../ava.ts';
import { mcp } from '../mcp.ts';
import { harness, project, repo } from '../project.ts';

const library = createHarness();
test.after.always(() => library.close());

const SETTINGS = 'offline: true\nviewport: 480x240\nhangMs: 3000\n';

function planted(t, files = {}) {
  const cwd = project(t, { 'harness.yaml': SETTINGS, ...files });
  cpSync(path.join(repo, 'test/games/planted'), cwd, { recursive: true });
  return cwd;
}

/** A canvas that `draw` paints on every frame. It offers no hook, so the picture is all there is to go by. */
const bare = (draw, input) => `<!doctype html><body style="margin:0"><canvas width="240" height="120"></canvas><script>
  const pen = document.querySelector('canvas').getContext('2d');
  let level = 0;
  (function frame() { pen.fillStyle = '#123'; pen.fillRect(0, 0, 240, 120); pen.fillStyle = '#fff'; ${draw}; requestAnimationFrame(frame); })();
  ${input}
</script>`;

const ON_THE_FIELD = 'steps: [tap: Play]';
const IN_THE_BAG = 'steps: [tap: Play, key: i]';
const UP_TWICE = 'steps: [tap: Play, key: ArrowUp, key: ArrowUp]';

// `least` is the fewest steps that show it. To save time, most start after a routine or with their input named.
const FAULTS = {
  fail: { kind: 'fail', says: /gold is -\d/, least: 4, fail: ['$state.gold < 0'] },
  throw: { kind: 'error', says: /toUpperCase/, least: 4, keys: ['i', 'Escape'], targets: ['Play', 'Drop'] },
  hang: { kind: 'hang', says: /stuck in sell/, least: 2, after: 'steps: [tap: Play, tap: Shop]', targets: ['Sell'] },
  reject: { kind: 'error', says: /cannot save/, least: 2, after: ON_THE_FIELD, keys: ['p'], commands: ['save'] },
  load: { kind: 'error', says: /secret\.json/, least: 2, after: UP_TWICE, keys: ['ArrowDown'] },
  console: { kind: 'error', says: /no page 2/, least: 1, after: IN_THE_BAG },
  nan: { kind: 'non-finite', says: /Hero.*NaN/, least: 2, after: ON_THE_FIELD },
  lock: { kind: 'soft-lock', says: /soft lock: nothing changed/, least: 1, after: 'steps: [tap: Play, key: p]' },
};

for (const [name, { kind, says, least, after, ...options }] of Object.entries(FAULTS)) {
  test(`the planted fault "${name}" is found, and shrunk to a routine that goes red by itself`, async (t) => {
    const cwd = planted(t, after ? { 'routines/deep.yaml': after } : {});
    const overrides = { game: `index.html?fault=${name}` };
    const { ok, runs } = await library.monkey({ cwd, routine: after && 'deep', overrides, ...options });
    const { monkey, verdict } = runs[0].result;
    t.false(ok);
    t.regex(verdict, says);
    t.like(monkey, { fault: kind, shrunk: { reproduces: true } });
    t.true(monkey.shrunk.steps <= least + 2, monkey.shrunk.text);
    t.is(readFileSync(monkey.shrunk.path, 'utf8'), monkey.shrunk.text);

    const mended = await library.run({ cwd, names: [monkey.shrunk.path], overrides: { game: 'index.html' } });
    t.is(mended.runs[0].result.status, 'pass', mended.runs[0].result.verdict);
  });
}

test('the command prints the routine, which fails when it is run; a sound game passes, the same way each time', async (t) => {
  const cwd = planted(t, {
    'routines/shop.yaml': `game: ../index.html?fault=fail
steps: [tap: Play, tap: Shop, monkey: { targets: [Buy] }]
fail: $state.gold < 0`,
  });
  const found = await harness(cwd, ['run', 'shop']);
  t.is(found.exit, 1);
  const [, file] = /It takes 2 steps: harness run (.*)/.exec(found.text) ?? t.fail(found.text);
  t.deepEqual(parse(readFileSync(path.join(cwd, file), 'utf8')).steps.slice(2), [{ tap: 'Buy' }, { tap: 'Buy' }]);
  t.like(await harness(cwd, ['run', file]), { exit: 1 });

  const { exit, json } = await harness(cwd, ['monkey', '--duration', '20s', '--seed', '3', '--json']);
  const again = await library.monkey({ cwd, duration: '20s', overrides: { seed: 3 } });
  t.is(exit, 0);
  t.regex(json.runs[0].result.verdict, /^PASS monkey: no fault in \d+ moves/);
  t.deepEqual(again.runs[0].result.monkey, json.runs[0].result.monkey);
  t.deepEqual(again.runs[0].result.game, json.runs[0].result.game);
  t.regex((await harness(cwd, ['monkey', '--duration', 'soon'])).text, /not a duration/);
});

test('a menu, a pause and an ending are no soft locks, and a frozen picture is one', async (t) => {
  const cwd = planted(t, {
    'button.html': bare(
      'pen.fillRect(level ? 0 : 190, 30, 36, 36)',
      'onpointerdown = ({ x, y }) => { if (x > 190 && x < 226 && y > 30 && y < 66) level = 1; };',
    ),
    'frozen.html': bare('pen.fillRect(level * 20, 0, 10, 10)', 'onkeydown = () => { level = 1; };'),
    'routines/pause.yaml': 'steps: [tap: Play, key: p, visibility: hidden, responds]',
    'routines/over.yaml': 'steps: [tap: Play, key: p, tap: Quit, tap: Really, responds]',
    'routines/unnamed-button.yaml': 'game: ../button.html\nsteps: [responds]',
    'routines/frozen.yaml': 'game: ../frozen.html\nsteps: [key: a, responds]',
    'routines/declared.yaml': 'game: ../frozen.html\nsteps: [key: a, responds: { ending: level === 1 }]',
  });
  const { runs } = await library.run({ cwd, workers: 1 });
  const result = Object.fromEntries(runs.map(({ result }) => [result.routine.name, result]));
  t.deepEqual(
    Object.keys(result).filter((name) => !result[name].ok),
    ['frozen'],
  );
  t.regex(result.frozen.verdict, /soft lock/);
  t.regex(result.over.steps.at(-1).detail, /ended: it shows "Game over"/);
  t.is(result['unnamed-button'].steps[0].detail, 'the picture changed');
});

test('a monkey that could press nothing is not a pass, and it follows no link out of the game', async (t) => {
  const cwd = project(t, {
    'harness.yaml': SETTINGS,
    'deaf.html': bare('pen.fillRect(level++ % 240, 0, 10, 10)', ''),
    'numb.html': '<p>Loading</p><script>onkeydown = () => {};</script>',
    'link.html': `<a href="about:blank" style="position:fixed;inset:0 0 0 30%">More games</a>
      <button onclick="this.textContent++">0</button><script>onkeydown = () => {};</script>`,
  });
  const play = async (game, more) =>
    (await library.monkey({ cwd, duration: '10s', overrides: { game }, ...more })).runs[0];
  t.like(await play('deaf.html'), { error: 'nothing_to_press' });
  t.regex((await play('numb.html')).message, /never answered to anything/);
  t.like(await play('link.html', { targets: ['Start'] }), { error: 'nothing_to_press' });
  t.regex((await play('link.html')).result.verdict, /^PASS .* over 1 start/);
});

test("game_run takes a monkey, in Pix3's form too, and answers with the shrunk routine", async (t) => {
  const { call } = await mcp(t, planted(t, { 'routines/shop.yaml': 'steps: [tap: Play, tap: Shop]' }));
  const pix3 = { seed: 4, actions: ['Key_ArrowLeft'], everyFrames: 12, holdFrames: 8, maxActions: 5 };
  t.like((await call('game_run', { monkey: pix3 })).result, { status: 'pass', monkey: { seed: 4 } });

  const hunt = { game: '?fault=fail', routine: 'shop', monkey: { targets: ['Buy'] }, fail: '$state.gold < 0' };
  const { result } = await call('game_run', hunt);
  t.like(result, { status: 'fail', monkey: { fault: 'fail', shrunk: { steps: 2, reproduces: true } } });
  t.like(await call('game_eval', { js: 'game.gold' }), { result: { value: -1 } });
});

test('a hunt that finds nothing still names a `fail` that had stopped being readable', async (t) => {
  const page =
    '<script>let hero = { hp: 3 }; onkeydown = () => { hero = null; document.body.append("x"); };</script><body>';
  const cwd = project(t, { 'harness.yaml': SETTINGS, 'index.html': page });
  const { runs } = await library.monkey({ cwd, duration: '1s', keys: ['a'], fail: ['hero.hp < 0'] });
  t.regex(runs[0].result.verdict, /^PASS monkey: no fault.*fail hero\.hp < 0 is unreadable on the last frame/);
});
