// Games with a live server: what cannot be pinned is named, and never outrun.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createHarness } from '../../dist/index.js';
import test from '../ava.ts';
import { onKey } from '../pages.ts';
import { project, writeFiles } from '../project.ts';

const LATE_MS = 300;
const requests = [];

function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://game');
  requests.push(request.headers.host + pathname);
  const start = (type) => response.writeHead(200, { 'content-type': type, 'access-control-allow-origin': '*' });
  const later = (what) => setTimeout(what, LATE_MS);
  if (pathname === '/') start('text/html').end(onKey(searchParams.get('code')));
  else if (pathname === '/slow.js') later(() => start('text/javascript').end('state.got = true;'));
  else if (pathname === '/late.svg')
    later(() => start('image/svg+xml').end('<svg xmlns="http://www.w3.org/2000/svg"/>'));
  else if (pathname === '/refused') later(() => response.writeHead(500).end());
  else if (pathname === '/events') later(() => start('text/event-stream').write('data: hello\n\n'));
  else if (pathname === '/stream') start('text/plain').write('hello');
  else if (pathname !== '/poll') response.writeHead(404).end();
}

function greet(request, socket) {
  requests.push(request.headers.host + request.url);
  const accept = createHash('sha1')
    .update(`${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
    .digest('base64');
  socket.on('error', () => {});
  socket.write(
    `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  setTimeout(() => socket.write(Buffer.from([0x81, 2, 104, 105])), LATE_MS);
}

const servers = [createServer(answer), createServer(answer)].map((server) => server.on('upgrade', greet).unref());
const [own, other] = await Promise.all(
  servers.map(async (server) => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `127.0.0.1:${server.address().port}`;
  }),
);

const harness = createHarness();
test.after.always(async () => {
  await harness.close();
  for (const server of servers) server.closeAllConnections();
});

async function play(t, code, routine = {}) {
  const cwd = project(t);
  const game = `http://${own}/?code=${encodeURIComponent(code)}`;
  const body = { game, offline: false, state: 'state', steps: [{ keyDown: 'a' }], until: 'state.got', ...routine };
  writeFiles(cwd, { 'routines/live.json': JSON.stringify(body) });
  const [run] = (await harness.run({ cwd })).runs;
  return { ...run.result, run, kinds: run.result.determinism.leaks.map(({ kind }) => kind) };
}

const LEAKS = [
  ['a socket', `new WebSocket('ws://${own}/live').onmessage = () => (state.got = true);`, 'socket'],
  ['an event source', "new EventSource('/events').onmessage = () => (state.got = true);", 'stream'],
  ['a request to another origin', `await fetch('http://${other}/slow.js'); state.got = true;`, 'other-origin'],
  ['a script of another origin', `import('http://${other}/slow.js');`, 'other-origin'],
  [
    'a late <object>',
    "document.body.append(Object.assign(document.createElement('object'), { data: '/late.svg', onload: () => (state.got = true) }));",
    'iframe',
  ],
  ['a long poll', "fetch('/poll'); setTimeout(() => (state.got = true), 50);", 'unfinished'],
  ['an endless stream', "await (await fetch('/stream')).body.getReader().read(); state.got = true;", 'unfinished'],
];

for (const [name, code, kind] of LEAKS) {
  test(`${name} is named, and the game still passes`, async (t) => {
    const { status, verdict, kinds } = await play(t, code);
    t.deepEqual([status, kinds[0]], ['pass', kind], verdict);
    t.regex(verdict, /not exact/);
  });
}

test('a slow server of its own costs the game no frames', async (t) => {
  const { outcome, kinds } = await play(t, "await fetch('/slow.js'); await import('/slow.js');");
  t.deepEqual([outcome.kind, outcome.frame, kinds], ['until', 1, []]);
});

test('a beacon that is refused fails the run with no time passing', async (t) => {
  const { outcome, kinds } = await play(t, "navigator.sendBeacon('/refused'); state.got = true;");
  t.deepEqual([outcome.kind, outcome.frame, kinds], ['game-error', 0, []]);
});

test('a beacon holds up nothing once it is answered, or its page has gone', async (t) => {
  const code = `for (const type of ['keyup', 'beforeunload', 'pagehide']) addEventListener(type, () => navigator.sendBeacon('/slow.js'));`;
  const { status, verdict, kinds } = await play(t, code, { steps: [{ key: 'a' }, 'reload'], until: { frames: 9 } });
  t.deepEqual([status, kinds], ['pass', []], verdict);
});

test('offline, no request of any kind reaches another origin', async (t) => {
  requests.length = 0;
  const inWorker = JSON.stringify(`fetch('http://${other}/worker').catch(() => postMessage(0))`);
  const code = `new Image().src = 'http://${other}/image'; open('http://${other}/popup'); navigator.sendBeacon('http://${other}/beacon');
    document.body.append(Object.assign(document.createElement('iframe'), { src: 'http://${other}/iframe' }));
    await fetch('http://${other}/fetch').catch(() => {});
    await new Promise((done) => (new WebSocket('ws://${other}/socket').onclose = done));
    new Worker(URL.createObjectURL(new Blob([${inWorker}]))).onmessage = () => (state.got = true);`;
  const { outcome, kinds, verdict } = await play(t, code, { offline: true });
  t.deepEqual([outcome.kind, outcome.frame, kinds], ['until', 1, ['socket']], verdict);
  t.deepEqual(
    requests.filter((request) => request.startsWith(other)),
    [],
  );
});

test('the real clock plays the same routine on wall time', async (t) => {
  const code =
    'const start = Date.now(); setTimeout(() => (state.got = Date.now() - start), 200); state.year = new Date().getFullYear();';
  const { game, kinds } = await play(t, code, { clock: 'real', epoch: '1999-01-01T00:00:00Z' });
  t.true(game.snapshot.got >= 199);
  t.deepEqual([game.snapshot.year, kinds], [new Date().getUTCFullYear(), ['real-clock']]);
});

test('a page that is not there is load_failed', async (t) => {
  const { run } = await play(t, '', { game: `http://${own}/gone.html` });
  t.is(run.error, 'load_failed');
  t.regex(run.message, /404/);
});
