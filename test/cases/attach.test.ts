// Attaching to browsers that someone else started.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { findBrowser } from '../../harness/browser/find.ts';
import { isRoot } from '../../harness/browser/flags.ts';
import { ownedTempDir, spawnOwned } from '../../harness/support/process.ts';
import test from '../ava.ts';
import { mcp } from '../mcp.ts';
import { harness, project } from '../project.ts';
import { hashesOf } from '../stage.ts';
import { eventually } from '../wait.ts';

// Each load tells the server about itself, and again once a timer has fired.
const script = `let presses = 0;
localStorage.loads = Number(localStorage.loads ?? 0) + 1;
onkeydown = () => presses++;
const facts = { who: location.search + location.hash, loads: Number(localStorage.loads), driven: '__HARNESS__' in window };
fetch('/tell?' + encodeURIComponent(JSON.stringify(facts)));
setTimeout(() => fetch('/tell?' + encodeURIComponent(JSON.stringify({ ...facts, ticked: true }))), 20);`;

async function site(t) {
  const told = [];
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url, 'http://localhost');
    if (pathname === '/tell') told.push(JSON.parse(decodeURIComponent(search.slice(1))));
    const [type, body] =
      pathname === '/game.js' ? ['text/javascript', script] : ['text/html', '<script src="/game.js"></script>'];
    response.setHeader('content-type', type).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, told };
}

async function browserAt(t, url) {
  const profile = await ownedTempDir();
  const flags = [
    '--headless',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile.path}`,
    '--disable-background-networking',
  ];
  const browser = spawnOwned(findBrowser({}), [...flags, ...(isRoot() ? ['--no-sandbox'] : []), url]);
  t.teardown(() => browser.stop(0).then(profile.remove));
  const [, host] = await eventually(() => /ws:\/\/([^/]+)/.exec(browser.output()));
  return { endpoint: `http://${host}`, stop: () => browser.stop(0) };
}

test('only the page with the nonce in its query is driven, and it is given back', async (t) => {
  const root = project(t, {
    'harness.yaml': 'viewport: 100x100\n',
    'game.js': script,
    'routines/press.yaml': 'steps: [{ key: a }]\nexpect: [presses === 1, localStorage.loads === "2"]',
  });
  const { origin, told } = await site(t);
  const [ours, theirs] = await Promise.all([
    browserAt(t, `${origin}/?cdpNonce=k3x9`),
    browserAt(t, `${origin}/?cdpNonce=#?cdpNonce=k3x9`),
  ]);
  await eventually(() => told.filter(({ ticked }) => ticked).length === 2);
  told.length = 0;
  const run = (endpoint, nonce) => harness(root, ['run', 'press', '--json', '--attach', endpoint, '--nonce', nonce]);

  const refusals = [
    [theirs.endpoint, 'k3x9'],
    [theirs.endpoint, ''],
    [ours.endpoint, 'k3x'],
    [origin, 'k3x9'],
  ];
  for (const [endpoint, nonce] of refusals) {
    t.like(
      await run(endpoint, nonce),
      { exit: 2, json: { runs: [{ error: 'foreign_target' }] } },
      `${endpoint} ${nonce}`,
    );
  }
  await theirs.stop();
  t.like(await run(theirs.endpoint, 'k3x9'), { exit: 2, json: { runs: [{ error: 'no_target' }] } });
  t.deepEqual(told, []);

  const passed = await run(ours.endpoint, 'k3x9');
  t.like(
    passed,
    { exit: 0, json: { runs: [{ matchesDisk: true, revision: hashesOf(root, 'game.js') }] } },
    passed.text,
  );
  const givenBack = (loads) =>
    eventually(() => told.some((each) => each.loads === loads && each.ticked && !each.driven));
  await givenBack(3);

  // Over MCP the page is held between calls, and given back when the client goes.
  const { call, client } = await mcp(t, root);
  t.like(await call('play_start', { game: { attach: ours.endpoint, nonce: 'k3x9' } }), { isError: false });
  t.like(await call('game_input', { steps: [{ key: 'a' }, { assert: 'presses === 1' }] }), { result: { ok: true } });
  t.like(await call('play_restart'), { isError: false });
  const { value } = (await call('game_eval', { js: 'Number(localStorage.loads)' })).result;
  await client.close();
  await givenBack(value + 1);
});
