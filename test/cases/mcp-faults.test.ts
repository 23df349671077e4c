// What goes wrong around an MCP server: each fault fails one call at most, and nothing is left running.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { findBrowser } from '../../harness/browser/find.ts';
import test from '../ava.ts';
import { mcp } from '../mcp.ts';
import { bin, project } from '../project.ts';
import { eventually } from '../wait.ts';

const files = {
  'harness.yaml':
    "offline: true\nviewport: 100x100\ngame: { command: 'node serve.cjs {port}', url: 'http://127.0.0.1:{port}/' }\n",
  'serve.cjs': `const fs = require('fs');
    fs.writeFileSync('server.pid', String(process.pid));
    require('http').createServer((request, response) => {
      if (request.url === '/die') process.exit(3);
      response.setHeader('content-type', 'text/html').end(fs.readFileSync('index.html'));
    }).listen(process.argv[2], '127.0.0.1');`,
  'index.html':
    '<script>\nlet presses = 0;\nonkeydown = function spin({ key }) { presses++; while (key === "h"); };</script>',
};
const press = { steps: [{ key: 'a' }], checks: 'presses === 1' };
const forever = { until: 'presses === 1', maxFrames: 9_000_000 };

/** A project whose browser and dev server each write down their process id. */
function watchedProject(t) {
  const root = project(t, files);
  const script = `#!/bin/sh\necho $$ > '${root}/browser.pid'\nexec '${findBrowser({})}' "$@"\n`;
  writeFileSync(path.join(root, 'browser.sh'), script, { mode: 0o755 });
  const pidOf = (name) => Number(readFileSync(path.join(root, `${name}.pid`), 'utf8'));
  return { root, pidOf, flags: ['--browser', path.join(root, 'browser.sh')] };
}

function isGone(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^\s*(Z|$)/.test(stdout);
}

/** Starts a run that never ends, and waits until it is under way. */
async function underWay(call, options = {}) {
  let answer: Promise<object>;
  await new Promise((onprogress) => {
    answer = call('game_run', forever, { ...options, onprogress });
  });
  return { answer };
}

test('a hang, a crash, a dead server and a cancellation each fail one call', async (t) => {
  const { root, pidOf, flags } = watchedProject(t);
  const { call } = await mcp(t, root, flags);
  const worksAgain = async () => t.like(await call('game_run', press), { isError: false, result: { status: 'pass' } });

  await call('play_start', { hangMs: 2500 });
  const hung = await call('game_input', { steps: [{ key: 'h' }] });
  t.regex(hung.result.verdict, /^FAIL input: .*stuck in spin at index\.html:3/);
  t.like(await call('game_observe'), { isError: true, error: 'not_running' });
  await worksAgain();

  const crashing = await underWay(call);
  process.kill(pidOf('browser'), 'SIGKILL');
  t.like(await crashing.answer, { isError: true, error: 'browser_failed' });
  await worksAgain();

  const died = await call('game_run', { steps: [{ eval: "await fetch('/die').catch(() => {})" }], checks: 'true' });
  t.like(died, { isError: true, error: 'load_failed' });
  t.regex(died.message, /exited with code 3/);
  await worksAgain();

  const cancelling = new AbortController();
  const cancelled = await underWay(call, { signal: cancelling.signal });
  cancelling.abort();
  await t.throwsAsync(cancelled.answer, { any: true });
  const { frame } = (await call('game_observe')).result;
  t.true(frame > 0 && frame < forever.maxFrames);
  t.like(await call('game_input', { steps: [{ key: 'a' }] }), { result: { ok: true, frame: frame + 4 } });

  const late = await call('game_run', { ...forever, maxWallMs: 300 });
  t.like(late.result, { ok: false, outcome: { kind: 'timeout' } });
  await worksAgain();
});

test('an idle game is closed with its browser and server, and the next call starts them again', async (t) => {
  const { root, pidOf, flags } = watchedProject(t);
  const { call } = await mcp(t, root, [...flags, '--idle', '1']);
  await call('play_start');
  await eventually(() => isGone(pidOf('browser')) && isGone(pidOf('server')));
  t.like(await call('game_run', press), { result: { status: 'pass' } });
});

for (const how of ['closes its end', 'kills it']) {
  test(`nothing is left when the client ${how} in the middle of a run`, async (t) => {
    const { root, pidOf, flags } = watchedProject(t);
    const server = spawn(process.execPath, [bin, 'mcp', '--project', root, ...flags]);
    const params = { name: 'game_run', arguments: forever, _meta: { progressToken: 1 } };
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
    t.regex(String(await once(server.stdout, 'data')), /notifications\/progress/);
    if (how === 'kills it') server.kill('SIGKILL');
    else server.stdin.end();
    t.deepEqual(await once(server, 'exit'), how === 'kills it' ? [null, 'SIGKILL'] : [0, null]);
    t.true(await eventually(() => isGone(pidOf('browser')) && isGone(pidOf('server'))));
  });
}

test('an error that one call reported does not come back after the game has reloaded', async (t) => {
  const page = '<script>onkeydown = ({ key }) => key === "e" && null.x;</script>';
  const { call } = await mcp(t, project(t, { 'index.html': page }));
  await call('play_start');
  t.regex((await call('game_input', { steps: [{ key: 'e' }] })).result.verdict, /game-error/);
  t.true((await call('game_input', { steps: ['reload'] })).result.ok);
  t.like(await call('game_input', { steps: [{ key: 'a' }] }), { isError: false, result: { ok: true } });
});
