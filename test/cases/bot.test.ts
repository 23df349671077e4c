import { createHash } from 'node:crypto';
import { createHarness } from '../../dist/index.js';
import test from '../ava.ts';
import { mcp } from '../mcp.ts';
import { project, repo } from '../project.ts';

const library = createHarness();
test.after.always(() => library.close());

const GAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">
<body style="margin:0"><canvas width="100" height="60"></canvas><script>
  const s = { held: 0, presses: 0, moves: 0, taps: 0, untrusted: 0, down: false, loads: ++sessionStorage.loads || (sessionStorage.loads = 1) };
  const on = (type, count) => addEventListener(type, (event) => { count(event); if (!event.isTrusted) s.untrusted++; });
  on('keydown', ({ code }) => { s.presses++; s.down = true; if (code === 'KeyX') boom(); if (code === 'KeyR') location.reload(); });
  on('keyup', () => { s.down = false; });
  on('pointermove', () => s.moves++);
  on('pointerdown', ({ x }) => { if (x > 60) s.taps++; });
  (function frame() { if (s.down) s.held++; requestAnimationFrame(frame); })();
  window.__GAME_DEBUG__ = {
    snapshot: () => s,
    nodes: () => [10, 70].map((x) => ({ name: 'Coin', position: { x, y: 10 }, bounds: { x, y: 10, width: 20, height: 20 } })),
  };
</script>`;

const SETTINGS = { 'harness.yaml': 'offline: true\nviewport: 100x60\nhangMs: 3000', 'index.html': GAME };

/** Plays each bot in a routine of its own name, and gives the runs by name. */
async function play(t, bots, routines = {}) {
  const files = Object.entries(bots).flatMap(([name, code]) => [
    [`routines/${name}.ts`, code],
    [`routines/${name}.yaml`, routines[name] ?? `steps: [bot: { file: ${name}.ts, maxFrames: 60 }]`],
  ]);
  const cwd = project(t, { ...SETTINGS, 'routines/lib/hold.ts': HOLD, ...Object.fromEntries(files) });
  const { runs } = await library.run({ cwd, workers: 1 });
  return Object.fromEntries(runs.map((run) => [run.result.routine.name, run]));
}

const HOLD = 'export const FRAMES: number = 5;\n';

test('a bot plays through trusted input, frame by frame, and its bytes are in the revision', async (t) => {
  const player = `import { FRAMES } from './lib/hold.ts';
    export default {
      start(bot) { console.error('only a note'); },
      tick(bot) {
        bot.state.taps = 99;
        if (bot.frame < 20) bot.moveTo({ x: bot.frame + 1, y: 50 });
        if (bot.frame === 0) bot.press('Key_Space', FRAMES);
        if (bot.frame === 20) bot.tap(bot.nearest('Coin', { x: 90, y: 0 }).node);
        if (bot.frame === 30) { bot.press('a'); bot.done(true, bot.args.js); }
      },
    };`;
  const runs = await play(
    t,
    {
      player,
      loser: 'export const tick = (bot) => bot.done(false, "the hero fell");',
      endless: 'export function tick(bot) { if (!bot.busy) bot.press("a", 2); }',
      lost: 'export function tick(bot) { bot.tap("Nothing"); if (bot.state.taps) bot.done(true, ""); }',
      traveller: 'export function tick(bot) { bot.state.loads > 1 ? bot.done(true, "there") : bot.press("r"); }',
    },
    {
      player: 'steps: [bot: { file: player.ts, args: { js: "all (done" } }]\ncontrol: true\nexpect: $state.taps === 1',
      endless: 'steps: [bot: endless.ts]\nuntil: $state.presses === 4',
    },
  );
  const { result, revision } = runs.player;
  t.regex(result.verdict, /^PASS .*bot: all \(done .*without its input it fails/);
  t.like(result.game.snapshot, { held: 5, presses: 2, moves: 21, taps: 1, untrusted: 0, down: false });
  t.is(result.logs[0].text, 'bot: only a note');
  t.is(revision['routines/lib/hold.ts'], createHash('sha256').update(HOLD).digest('hex'));
  t.truthy(revision['routines/player.ts']);

  t.regex(runs.loser.result.verdict, /^FAIL loser: .*the hero fell/);
  t.like(runs.endless.result, { outcome: { kind: 'until', frame: 10 }, game: { snapshot: { held: 7 } } });
  t.is(runs.lost.result.outcome.kind, 'timeout');
  t.regex(runs.lost.result.verdict, /had not called done .* no node or visible text is "Nothing"/);
  t.is(runs.traveller.result.status, 'pass');
});

test("a bot's own mistakes are never the game's, and the game's are never the bot's", async (t) => {
  const mistakes = {
    throws: ['export function tick(bot) {\n  bot.state.nope;\n}', /throws\.ts:2.*nope/],
    loops: ['\n\nexport function tick() { for (;;); }', /loops\.ts:3.*no progress/],
    later: ['export function tick() {\n  Promise.reject(new Error("stray"));\n}', /later\.ts:2.*stray/],
    awaits: ['export async function tick() { throw new Error(); }', /cannot be async/],
    tickless: ['export const tock = 1;', /exports no tick/],
    syntax: ['export function tick( {', /did not compile.*syntax\.ts:1/],
    key: ['export const tick = (bot) => bot.press("Spcae");', /"Spcae" names no key/],
    vague: ['export const tick = (bot) => bot.done("no");', /true or false/],
  };
  const bots = Object.fromEntries(Object.entries(mistakes).map(([name, [code]]) => [name, code]));
  const runs = await play(
    t,
    { ...bots, crasher: 'export const tick = (bot) => bot.press("x");', absent: '' },
    { absent: 'steps: [bot: nowhere]' },
  );
  for (const [name, [, says]] of Object.entries(mistakes)) {
    t.is(runs[name].error, 'bot_failed', runs[name].result.verdict);
    t.regex(runs[name].message, says);
  }
  t.is(runs.crasher.result.outcome.kind, 'game-error');
  t.regex(runs.absent.message, /There is no bot "nowhere"/);
});

test("game_run takes a bot by its file, and by Pix3's name", async (t) => {
  const code =
    'export default { tick(bot) { bot.frame ? bot.done(true, "said " + bot.args.word) : bot.press("a"); } };';
  const { call } = await mcp(t, project(t, { ...SETTINGS, 'design/tests/bots/dodge.ts': code }));
  t.like((await call('game_run', { bot: { name: 'dodge' } })).result, { status: 'pass' });
  const bot = { file: 'design/tests/bots/dodge.ts', args: { word: 'hello' } };
  t.regex((await call('game_run', { steps: [{ wait: '2f' }], bot })).result.verdict, /said hello \(frame 3\)/);
  t.like(await call('game_run', { bot: '../outside.ts' }), { isError: true, error: 'usage' });
});

test('the shipped bot catches every star of a round', async (t) => {
  const { runs } = await library.run({ cwd: repo, names: ['combo-bot'], out: project(t) });
  t.like(runs[0].result, { status: 'pass', game: { snapshot: { phase: 'over', lives: 3 } } });
});
