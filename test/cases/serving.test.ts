// What only a browser can show about the static server and the barrier.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import test from '../ava.ts';
import { harness, project } from '../project.ts';

const EMPTY_MODULE = Buffer.from([0, 97, 115, 109, 1, 0, 0, 0]);

test('a threaded, precompressed export runs beside a frame of another origin', async (t) => {
  const other = createServer((_, response) => {
    response.setHeader('content-type', 'text/html').end('<script>parent.postMessage("framed", "*")</script>');
  });
  await once(other.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => other.close().closeAllConnections());
  const root = project(t, {
    'harness.yaml': 'viewport: 100x100\n',
    'engine.wasm.br': brotliCompressSync(EMPTY_MODULE),
    'thread.js': 'onmessage = ({ data }) => { data[0] = 7; postMessage("threaded"); };',
    'index.html': `<script>
      const seen = [], shared = new Int32Array(new SharedArrayBuffer(4)), thread = new Worker('thread.js');
      onmessage = thread.onmessage = ({ data }) => seen.push(data);
      thread.postMessage(shared);
      WebAssembly.instantiateStreaming(fetch('engine.wasm.br')).then(() => seen.push('compiled'));
    </script><iframe src="http://localhost:${other.address().port}/"></iframe>`,
    'art/Hero.png': '',
    'case.html': '<img src="art/hero.png">',
    'routines/export.yaml':
      'steps: [{ waitUntil: seen.length === 3 }]\nexpect: [crossOriginIsolated, "shared[0] === 7"]',
    'routines/letters.yaml': 'game: ../case.html\nexpect: "true"',
  });
  const [exported, letters] = (await harness(root, ['run', '--json', '--workers=1'])).json.runs;
  t.like(exported.result, { status: 'pass' }, exported.result.verdict);
  t.regex(letters.result.verdict, /^FAIL .*the letter case differs: the file is art\/Hero\.png/);
});

test("hot-reload channels stay silent and are no leak, but a game's own socket is real", async (t) => {
  const root = project(t, {
    'index.html': `<script>
      const hot = [new WebSocket('ws://' + location.host + '/', 'vite-hmr'), new EventSource('/esbuild')];
      class Link extends WebSocket {}
    </script>`,
    'routines/hot.yaml': 'steps: [{ wait: 5f }]\nexpect: hot.every((channel) => channel.readyState === 0)',
    'routines/own.yaml': `ignoreErrors: [/./]\nsteps: [{ eval: "window.own = new Link('ws://' + location.host + '/ws')" }]\nexpect: own instanceof Link && own instanceof WebSocket`,
  });
  const [hot, own] = (await harness(root, ['run', '--json', '--workers=1'])).json.runs;
  t.like(hot.result, { status: 'pass', determinism: { exact: true } });
  t.like(own.result, { status: 'pass', determinism: { exact: false } });
});

test("a dev server's bundled library is fetched once, and keeps its own address", async (t) => {
  const routine = `expect: [address === location.origin + '/.vite/deps/engine.js?v=1a', part === 'part']`;
  const root = project(t, {
    'harness.yaml': `offline: true\nviewport: 100x100\ngame: { command: 'node serve.cjs {port}', url: 'http://127.0.0.1:{port}/' }`,
    'serve.cjs': `const bodies = {
        '/': '<script type="module" src="/.vite/deps/engine.js?v=1a"></script>',
        '/.vite/deps/engine.js?v=1a': 'import "./part.js?v=1a"; window.address = import.meta.url;\\n//# sourceMappingURL=data:,{}',
        '/.vite/deps/part.js?v=1a': 'window.part = "part";',
      };
      require('http').createServer(({ url }, response) => {
        if (url.includes('engine')) require('fs').appendFileSync('asked.log', 'x');
        const type = url === '/' ? 'text/html' : 'text/javascript';
        response.writeHead(200, { 'content-type': type, 'cache-control': 'immutable' }).end(bodies[url]);
      }).listen(process.argv[2], '127.0.0.1');`,
    'routines/a.yaml': routine,
    'routines/b.yaml': routine,
  });
  const { json, text } = await harness(root, ['run', '--json', '--workers=1']);
  const exactPass = { result: { status: 'pass', determinism: { exact: true } } };
  t.like(json.runs, [exactPass, exactPass], text);
  t.is(readFileSync(path.join(root, 'asked.log'), 'utf8'), 'x');
});

test('a dev server has time to remove its lock file before the command ends', async (t) => {
  const root = project(t, {
    'harness.yaml': 'game: { command: "node serve.cjs {port} && echo done", url: "http://127.0.0.1:{port}/" }\n',
    lock: 'held',
    'serve.cjs': `
      require('http').createServer((_, response) => response.end('Hello')).listen(process.argv[2], '127.0.0.1');
      process.on('SIGTERM', () => setTimeout(() => process.exit(require('fs').writeFileSync('lock', 'free')), 100));`,
    'routines/start.yaml': 'until: { frames: 1 }',
  });
  t.is((await harness(root, ['run', 'start'])).exit, 0);
  t.is(readFileSync(path.join(root, 'lock'), 'utf8'), 'free');
});
