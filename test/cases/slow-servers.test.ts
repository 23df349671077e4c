// A server that answers in the worst order, and a second one for an iframe: the game cannot tell.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createHarness } from '../../dist/index.js';
import test from '../ava.ts';
import { loop, onKey } from '../pages.ts';
import { project, writeFiles } from '../project.ts';

/** `/NAME.js?late=MS&needs=ADDRESS` is a script that notes its name. Any other address is the page in its query. */
function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://game');
  const name = /^\/(\w+)\.js$/.exec(pathname)?.[1];
  const needs = searchParams.has('needs') ? `import '${searchParams.get('needs')}';` : '';
  response.setHeader('content-type', name ? 'text/javascript' : 'text/html');
  const body = name ? `${needs} ran.push('${name}');` : searchParams.get('page');
  setTimeout(() => response.end(body), Number(searchParams.get('late')));
}

const servers = [createServer(answer), createServer(answer)].map((server) => server.unref());
const [ownPort, otherPort] = await Promise.all(
  servers.map(async (server) => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server.address().port;
  }),
);
const address = (host, page) => `http://${host}/?late=100&page=${encodeURIComponent(page)}`;

const harness = createHarness();
test.after.always(async () => {
  await harness.close();
  for (const server of servers) server.closeAllConnections();
});

async function play(t, page, settings = {}) {
  const cwd = project(t);
  const game = address(`127.0.0.1:${ownPort}`, `<script>const ran = [];</script>${page}`);
  const steps = [{ wait: '1s' }, { keyDown: 'a' }, { wait: '5f' }];
  const routine = { game, state: '({ ran })', steps, expect: 'ran.length > 0', ...settings };
  writeFiles(cwd, { 'routines/late.json': JSON.stringify(routine) });
  const [{ result }] = (await harness.run({ cwd })).runs;
  t.deepEqual([result.status, result.determinism.leaks], ['pass', []], result.verdict);
  return result.game.snapshot.ran;
}

const ASKS = `const add = (src) => document.head.append(Object.assign(document.createElement('script'), { src, async: true }));
  add('/a.js?late=300'); import('/c.js?late=100&needs=/b.js?late=200'); add('/d.js?late=50'); add('/e.js'); import('/f.js');`;

test('scripts and imports run in the order of asking', async (t) => {
  t.deepEqual(await play(t, onKey(ASKS)), [...'abcdef']);
});

test('so do those that the head asks for, with other origins allowed', async (t) => {
  t.deepEqual(await play(t, `<script>${ASKS}</script>`, { offline: false }), [...'abcdef']);
});

test('async scripts of the HTML run in the order of their tags, once it is parsed', async (t) => {
  const page = `<script async src="/b.js?late=300"></script><script async type="module" src="/c.js?late=150"></script>
    <script async src="/d.js"></script><script>document.write('<script src="/a.js?late=100"><\\/script>');
    onload = () => ran.push(document.querySelectorAll('[async]:not([defer])').length);</script>`;
  t.deepEqual(await play(t, page), ['a', 'b', 'c', 'd', 3]);
});

for (const host of ['127.0.0.1', 'localhost']) {
  test(`an iframe from another origin on ${host} starts on the same clock, and is stepped`, async (t) => {
    const inner = loop('const born = Date.now();', 'parent.postMessage([born, Date.now()], "*");');
    const code = `const asked = Date.now(); onmessage = ({ data: [born, now] }) => ran.push([born - asked, now - Date.now()]);
      document.body.append(Object.assign(document.createElement('iframe'), { src: "${address(`${host}:${otherPort}`, inner)}" }));`;
    t.deepEqual(await play(t, onKey(code), { offline: false }), Array(5).fill([0, 0]));
  });
}
