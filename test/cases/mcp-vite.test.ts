// An agent's whole loop, against a real Vite dev server and a Phaser game in TypeScript.
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import test from '../ava.ts';
import { mcp } from '../mcp.ts';
import { harness, repo, writeFiles } from '../project.ts';
import { hashesOf } from '../stage.ts';
import { VITE_GAME, viteProject } from '../vite.ts';

const RULES = 'src/rules.ts';
const rules = (speed) => ({ [RULES]: `export const SPEED: number = ${speed};\nexport const COIN: number = 10;\n` });
const walk = { key: { code: 'ArrowRight', frames: 10 } };

/** Calls `edit` while the run that plays `step` stands still, waiting for the answer. */
async function editor(t) {
  const hook = { edit: () => {}, step: {} };
  const server = createServer((_, response) => {
    hook.edit();
    response.setHeader('access-control-allow-origin', '*').end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/`;
  hook.step = { eval: `const request = new XMLHttpRequest(); request.open('GET', '${url}', false); request.send();` };
  return hook;
}

test('edit, check, play and save', async (t) => {
  const root = viteProject(t, {
    'harness.yaml': `viewport: 240x135\nmaxWallMs: 160000\ngame: ${JSON.stringify(VITE_GAME)}\n`,
  });
  cpSync(path.join(repo, 'test/games/vite-phaser'), root, { recursive: true });
  const { call } = await mcp(t, root);
  const run = (x, more = {}) =>
    call('game_run', { steps: [walk], checks: `$state.x === ${x}`, expect: hashesOf(root, RULES), ...more });

  const before = hashesOf(root, RULES);
  const first = await run(40);
  t.like(
    first,
    { isError: false, matchesAgent: true, matchesDisk: true, notLoaded: [], unverified: [] },
    first.message,
  );
  t.like(first.result, { status: 'pass', determinism: { exact: true } });
  t.deepEqual(first.revision, hashesOf(root, 'harness.yaml', 'index.html', 'src/main.ts', RULES));

  // The frozen game is not reloaded by the edit, and says that it is out of date.
  await call('game_eval', { js: 'window.mark = 1' });
  writeFiles(root, rules(3));
  const refused = await run(50, { expect: before });
  t.like(refused, { isError: true, error: 'disk_differs_from_agent', matchesAgent: false });
  t.deepEqual(refused.differing, [{ path: RULES, agentHash: before[RULES], diskHash: hashesOf(root, RULES)[RULES] }]);
  t.like(await run(50, { instance: 'other' }), { revision: hashesOf(root, RULES), result: { status: 'pass' } });
  t.like(await call('game_input', { steps: [walk, { assert: 'mark === 1' }] }), {
    stale: true,
    changedFiles: [RULES],
    result: { ok: true, changed: { x: [40, 60] } },
  });
  t.like(await run(40), { isError: false, result: { ok: false, outcome: { kind: 'expect' } } });

  const hook = await editor(t);
  for (const speeds of [[4, 3], [5]]) {
    hook.edit = () => speeds.map((speed) => writeFiles(root, rules(speed)));
    const spoilt = await run(50, { steps: [walk, hook.step] });
    t.like(spoilt, { isError: true, error: 'changed_during_run', changedDuringRun: [RULES], result: { ok: false } });
  }

  writeFiles(root, { [RULES]: '\nexport const SPEED: = 3;' });
  const broken = await call('play_start', { expect: hashesOf(root, RULES) });
  t.like(broken, { isError: true, error: 'load_failed', errors: [{ file: RULES, line: 2 }] });

  writeFiles(root, rules(3));
  t.like(await call('play_restart', { expect: hashesOf(root, RULES) }), { result: { snapshot: { x: 20, score: 0 } } });
  t.like(await call('game_input', { steps: [{ tap: 'Coin' }] }), {
    stale: false,
    result: { changed: { score: [0, 10] }, text: { appeared: ['Score 10'], gone: ['Score 0'] } },
  });
  t.like(await call('game_input', { steps: [walk], expect: { Hero: 'moving', Coin: 'still' } }), {
    result: { ok: true },
  });
  const saved = await call('routine_save', { name: 'coin', checks: [{ text: 'Score 10' }, '$state.x === 50'] });
  t.like(saved, { saved: true, file: 'routines/coin.yaml', result: { status: 'pass' } });
  t.regex(readFileSync(path.join(root, saved.file), 'utf8'), /^steps:\n {2}- tap: Coin\n {2}- key: /);

  const tripped = await call('game_input', { steps: [{ key: 'x' }] });
  const source = { file: 'src/main.ts', text: "      throw new Error('The hero tripped');" };
  t.like(tripped.result, { ok: false, newErrors: [{ source }] });

  const cli = await harness(root, ['run', 'coin', '--json']);
  t.like(cli, { exit: 0, json: { runs: [{ matchesDisk: true, result: { status: 'pass' } }] } }, cli.text);
});

test('a server that keeps serving an old transform is never trusted', async (t) => {
  const page = '<script type="module" src="/main.ts"></script>';
  const root = viteProject(t, { 'index.html': page, 'main.ts': 'window.n = 1 as number;' }, 'server: { watch: null }');
  const { call } = await mcp(t, root);
  t.like(await call('game_run', { checks: 'n === 1' }), { result: { status: 'pass' } });
  await call('play_start', { game: '?level=2' });
  t.like(await call('routine_save', { name: 'two', checks: 'location.search === "?level=2"' }), { saved: true });
  t.regex(readFileSync(path.join(root, 'routines/two.yaml'), 'utf8'), /^game: \{ entry: \/\?level=2 \}/);

  writeFiles(root, { 'main.ts': 'window.n = 2 as number;' });
  t.like(await call('game_run', { checks: 'n === 1' }), { isError: true, error: 'sync_timeout', matchesDisk: false });
});

test("refs read the game's own modules, by any spelling and after an edit", async (t) => {
  const root = viteProject(t, {
    'index.html': '<script type="module" src="/main.ts"></script>',
    'main.ts': 'import { hero } from "./hero"; onkeydown = () => hero.hp--;',
    'hero.ts': 'export const hero = { hp: 3 as number };',
  });
  const { call } = await mcp(t, root);
  const refs = { a: 'await import("/hero.ts")', b: 'await import("./hero")' };
  const hit = (hp) => call('game_run', { refs, steps: { key: 'a' }, checks: [`a.hero.hp === ${hp}`, 'a === b'] });
  t.like(await hit(2), { result: { status: 'pass' } });
  writeFiles(root, { 'hero.ts': 'export const hero = { hp: 5 as number };' });
  t.like(await hit(4), { result: { status: 'pass' } });
});

test("Vite's fallback is not the page, and its settings and broken files are watched", async (t) => {
  const root = viteProject(t, {
    'index.html': '<script type="module" src="/main.ts"></script>',
    'main.ts': 'import level from "./level.json"; window.n = level.n + import.meta.env.VITE_BONUS;',
    'level.json': '{ "n": }',
    '.env': 'VITE_BONUS=a',
  });
  const { call } = await mcp(t, root);
  t.like(await call('play_start'), { error: 'load_failed', errors: [{ file: 'level.json' }] });
  writeFiles(root, { 'level.json': '{ "n": 1 }' });
  t.like(await call('read_errors'), { stale: true });

  const missing = await call('game_run', { game: 'nope.html', checks: 'true' });
  t.like(missing, { error: 'load_failed' });
  t.regex(missing.message, /no page \/nope\.html/);

  t.like(await call('game_run', { game: 'index.html', checks: 'n === "1a"', expect: hashesOf(root, '.env') }), {
    notLoaded: [],
    unverified: ['.env'],
    result: { status: 'pass' },
  });
  await call('play_start');
  writeFiles(root, { '.env': 'VITE_BONUS=b' });
  t.like(await call('game_observe'), { stale: true, changedFiles: ['.env'] });
});
