// A real window on a display of its own, and real keys and clicks from xdotool.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { openDisplay } from '../../harness/packaged/display.ts';
import test from '../ava.ts';
import { bin, harness, project } from '../project.ts';
import { eventually } from '../wait.ts';

/** The window's title tells the test how far the game has got, and where the page is on the screen. */
const game = (more = '') => `<!doctype html><body style="margin:0">
<canvas width="200" height="100" style="width:400px;height:200px;display:block;background:#246"></canvas>
<button id="buy" style="width:100px;height:40px">Buy</button><input id="hero" style="width:100px;height:34px">
<script>
  const s = { ticks: 0, x: 0, bought: 0, name: '', swiped: 0, zoom: 0 };
  window.__GAME_DEBUG__ = { snapshot: () => s };
  const held = new Set();
  const canvas = document.querySelector('canvas');
  let corner, from;
  onkeydown = (event) => { held.add(event.code); };
  onkeyup = (event) => { held.delete(event.code); };
  onmousemove = (event) => { corner = [event.screenX - event.clientX, event.screenY - event.clientY]; };
  onwheel = (event) => { s.zoom += Math.sign(event.deltaY); };
  buy.onclick = () => { s.bought++; };
  hero.oninput = () => { s.name = hero.value; };
  canvas.onpointerdown = (event) => { from = event.clientX; };
  canvas.onpointerup = (event) => { s.swiped = event.clientX - from; };
  (function tick() {
    s.ticks++;
    s.x += held.has('ArrowRight');
    document.title = 'game' + JSON.stringify({ ...s, corner });
    requestAnimationFrame(tick);
  })();
  ${more}
</script>`;

const display = { env: {}, close() {} };
test.before(async () => {
  // Never the developer's own screen.
  delete process.env.DISPLAY;
  delete process.env.WAYLAND_DISPLAY;
  Object.assign(display, await openDisplay());
});
test.after.always(() => display.close());

async function startRecording(t, page) {
  const dir = project(t, { 'harness.yaml': 'offline: true\nviewport: 500x300\n', 'index.html': page });
  const env = { ...process.env, ...display.env };
  const child = spawn(process.execPath, [bin, 'record', 'play', '--json'], { cwd: dir, env });
  t.teardown(() => child.kill());
  const said = { stdout: '', stderr: '' };
  for (const stream of Object.keys(said)) child[stream].on('data', (text) => (said[stream] += text));
  const exited = once(child, 'close');
  const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env, encoding: 'utf8' }).trim();

  await eventually(() => said.stderr.includes('Recording.') || child.exitCode !== null);
  t.is(child.exitCode, null, said.stdout);
  const window = xdotool('search', '--sync', '--name', '^game');
  const seen = () => JSON.parse(/\{.*\}/.exec(xdotool('getwindowname', window))[0]);
  let nudge = 0;
  xdotool('windowfocus', window);
  await eventually(() => xdotool('mousemove', '--window', window, 450, 300 + (nudge++ % 2)) || seen().corner);
  const [left, top] = seen().corner;

  return {
    dir,
    /** Gives each command a few frames to itself. */
    async act(...commands) {
      for (const [verb, ...args] of commands) {
        xdotool(verb, ...(verb === 'mousemove' ? [left + args[0], top + args[1]] : args));
        const { ticks } = seen();
        await eventually(() => seen().ticks > ticks + 4);
      }
    },
    xdotool,
    seen,
    interrupt: () => child.kill('SIGINT'),
    async result() {
      const [exit] = await exited;
      const text = readFileSync(path.join(dir, 'routines/play.yaml'), 'utf8');
      return { exit, json: JSON.parse(said.stdout), text, routine: parse(text) };
    },
  };
}

test('play by hand becomes a tidy routine, with checks on what the input did', async (t) => {
  const play = await startRecording(t, game());
  await play.act(['keydown', 'Right'], ['keyup', 'Right']);
  await play.act(['mousemove', 20, 210], ['mousedown', 1], ['mouseup', 1]);
  await play.act(
    ['mousemove', 40, 100],
    ['mousedown', 1],
    ['mousemove', 90, 70],
    ['mousemove', 240, 100],
    ['mouseup', 1],
  );
  await play.act(['click', 5], ['mousemove', 150, 220], ['mousedown', 1], ['mouseup', 1], ['type', 'Ada']);
  const { x } = play.seen();
  play.interrupt();

  const { exit, json, text, routine } = await play.result();
  t.is(exit, 0, text);
  t.like(json, { ok: true, replay: 'same' });
  const input = routine.steps.filter((step) => !('wait' in step));
  t.like(input, [
    { key: { code: 'ArrowRight', frames: x } },
    { tap: { target: 'buy' } },
    { drag: { x: 20, y: 50, to: { x: 120, y: 50 } } },
    { scroll: { x: 120, y: 50 } },
    { tap: { target: 'hero' } },
    { typeText: 'Ada' },
  ]);
  const checked = Object.fromEntries(routine.expect.map(({ gameState }) => [gameState.path, gameState.value]));
  t.deepEqual(checked, { x, bought: 1, name: 'Ada', swiped: 200, zoom: 1 });

  const replay = await harness(play.dir, ['run', 'play', '--control']);
  t.is(replay.exit, 0, replay.text);
  t.regex((await harness(play.dir, ['record', 'play'])).text, /There is a routine of that name already/);
});

test('input that comes in the middle of a frame waits for its end, and closing the window keeps the play', async (t) => {
  // Nearly all of the time is spent between two callbacks of one frame, with the browser free to deliver input.
  const slow = `
    const { port1, port2 } = new MessageChannel();
    let left = 0;
    let inFrame = false;
    port1.onmessage = () => {
      for (let spin = 0; spin < 1e6; spin++) window.spun = spin;
      if (left-- > 0) port2.postMessage(0);
    };
    const first = () => { inFrame = true; left = 30; port2.postMessage(0); requestAnimationFrame(first); };
    const last = () => { inFrame = false; requestAnimationFrame(last); };
    requestAnimationFrame(first);
    requestAnimationFrame(last);
    Object.assign(s, { torn: 0, heard: '', path: 0 });
    for (const type of ['keydown', 'keyup']) addEventListener(type, (event) => {
      if (event.code !== 'KeyA') return;
      s.torn += inFrame;
      s.heard += s.ticks + ' ';
    });
    canvas.onpointermove = (event) => { s.path += event.clientY < 50 ? event.clientX * s.ticks : 0; };`;
  const play = await startRecording(t, game(slow));
  await play.act(
    ['key', '--delay', 45, 'a', 'a', 'a', 'a'],
    ['mousemove', 11, 11],
    ['mousemove', 33, 11],
    ['mousemove', 33, 99],
  );
  const { heard, torn, path } = play.seen();
  t.is(heard.trim().split(' ').length, 8);
  t.is(torn, 0);
  play.xdotool('key', 'ctrl+w');

  const { exit, json, text } = await play.result();
  t.is(exit, 0, text);
  t.like(json, { replay: 'same' });
  t.regex(text, /hover: \{ x: 33, y: 11, space: page/, 'the tidier styles do not replay');
  t.notRegex(text, /Control/);
  const { json: replay } = await harness(play.dir, ['run', 'play', '--json']);
  t.like(replay.runs[0].result.game.snapshot, { heard, path });
});

test('a recording that does not replay is kept, and says where it parts', async (t) => {
  const play = await startRecording(t, game('buy.onclick = () => { s.bought = Number(location.port); };'));
  await play.act(['mousemove', 20, 210], ['click', 1]);
  play.interrupt();
  const { exit, json, routine } = await play.result();
  t.is(exit, 1);
  t.like(json, { ok: false, replay: 'differs', checks: 0, parting: { what: '$state.bought' } });
  t.regex(routine.note, /parts from the play: on frame \d+, \$state\.bought is/);
});

test('a crash ends the play, and the routine shows it again', async (t) => {
  const play = await startRecording(
    t,
    game("addEventListener('keydown', () => { throw new Error('no such spell'); });"),
  );
  play.xdotool('key', 'f');
  const { exit, json } = await play.result();
  t.is(exit, 1);
  t.like(json, { ok: false, replay: 'same' });
  t.regex(json.verdict, /its replay shows the same: .*no such spell/);
});
