import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import path from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { sha256 } from '../../harness/support/files.ts';
import test from '../ava.ts';
import { project } from '../project.ts';
import { load, stagesIn } from '../stage.ts';

async function statusOf(stage, rawPath, headers = {}) {
  const [response] = await once(
    get({ host: '127.0.0.1', port: new URL(stage.url).port, path: rawPath, headers }),
    'response',
  );
  return response.resume().statusCode;
}

test("serves the game's folder and nothing else", async (t) => {
  const root = project(t, {
    'secret.txt': 'no',
    'game/index.html': 'page',
    'game/.env': 'no',
    'game/.git/config': 'no',
    'game/out/report.json': 'no',
    'game/art/Héro 100%.png': 'art',
    'game/levels/index.html': 'levels',
    'game/node_modules/.pnpm/lib/lib.js': 'lib',
  });
  const link = (target, name) => symlinkSync(path.join(root, target), path.join(root, name));
  link('game', 'linked');
  link('secret.txt', 'game/leak.txt');
  link('game/.env', 'game/env.txt');
  link('game/art', 'game/pictures');
  link('game/node_modules/.pnpm/lib', 'game/node_modules/lib');
  const game = { kind: 'folder', root: path.join(root, 'linked'), entry: 'index.html?level=2' };
  const stage = await stagesIn(t, root)({ game, outDir: path.join(root, 'game/out') });

  t.regex(stage.url, /^http:\/\/127\.0\.0\.1:\d+\/index\.html\?level=2$/);
  const served = { '/': 'page', levels: 'levels', 'pictures/Héro 100%25.png': 'art', 'node_modules/lib/lib.js': 'lib' };
  for (const [name, text] of Object.entries(served)) t.like(await load(stage, name), { status: 200, text }, name);
  const refused = ['.env', '.git/config', 'env.txt', 'leak.txt', 'out/report.json', '..%2fsecret.txt', '../secret.txt'];
  for (const name of [...refused, '..%5csecret.txt', '%00', '%', 'art/'])
    t.is(await statusOf(stage, `/${name}`), 404, name);
  t.is(await statusOf(stage, '/', { host: 'elsewhere.test' }), 403);
  t.is((await fetch(stage.url, { method: 'POST' })).status, 405);
  t.regex((await load(stage, 'Levels/INDEX.html')).statusText, /letter case.*levels\/index\.html/);
});

test('types, ranges and precompressed exports', async (t) => {
  const big = Buffer.alloc(33 * 2 ** 20, 'abcdefg');
  const files = {
    'index.html': '',
    'a.wasm': '0123456789',
    'b.wasm.br': brotliCompressSync('wasm'),
    'c.js.gz': gzipSync('js'),
    'level.json.gz': gzipSync('{}'),
    'big.data': big,
  };
  const stage = await stagesIn(t, project(t, files))();
  const type = (value) => ({ 'content-type': value });
  t.like(await load(stage, 'a.wasm'), { headers: type('application/wasm') });
  t.like(await load(stage, 'b.wasm.br'), { text: 'wasm', headers: type('application/wasm') });
  t.like(await load(stage, 'c.js'), { text: 'js', headers: type('text/javascript; charset=utf-8') });
  t.like(await load(stage, 'level.json.gz'), { text: files['level.json.gz'].toString() });
  t.like(await load(stage, 'index.html'), { status: 200, text: '' });

  const part = async (name, range) => {
    const response = await fetch(new URL(name, stage.url), { headers: { range } });
    return [response.status, response.headers.get('content-range'), await response.text()];
  };
  t.deepEqual(await part('a.wasm', 'bytes=2-4'), [206, 'bytes 2-4/10', '234']);
  t.deepEqual(await part('a.wasm', 'bytes=-2'), [206, 'bytes 8-9/10', '89']);
  t.like(await part('a.wasm', 'bytes=50-'), [416, 'bytes */10']);
  t.deepEqual(await part('big.data', 'bytes=8-10'), [206, `bytes 8-10/${big.length}`, 'bcd']);
  t.deepEqual(
    (await stage.report()).revision,
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)])),
  );
});

test('a sub-path, and a page that is not there', async (t) => {
  const root = project(t, { 'index.html': '', 'game.js': 'js' });
  const open = stagesIn(t, root);
  const stage = await open({ game: { kind: 'folder', root, entry: 'index.html', base: '/html/7/' } });
  t.like(await load(stage, 'game.js'), { text: 'js' });
  t.like(await load(stage, '/game.js'), { status: 404, statusText: 'Not Found: the game is served under /html/7/' });
  const game = { kind: 'folder', root, entry: 'Index.html' };
  await t.throwsAsync(open({ game }), { code: 'load_failed', message: /letter case/ });
});

test('only a game with no sign of threads goes without isolation', async (t) => {
  const isIsolated = async (files) => {
    const stage = await stagesIn(t, project(t, { 'index.html': '<script src="js/a.js"></script>', ...files }))();
    return 'document-isolation-policy' in (await load(stage, '')).headers;
  };
  t.false(await isIsolated({ 'js/a.js': 'play()', 'out/report.html': 'https://' }));
  t.true(await isIsolated({ 'js/a.js': 'new SharedArrayBuffer(8)' }));
  t.true(await isIsolated({ 'js/a.js': "import './node_modules/engine/index.js'" }));
  t.true(await isIsolated({ 'build/engine.js.br': '' }));
  t.false(await isIsolated({ 'a.js': 'credits("https://example.test")', 'a.wasm': '' }));
  t.true(await isIsolated({ 'a.js': 'new WebAssembly.Memory({initial:1,shared:!0})', 'a.wasm': '' }));
  t.true(await isIsolated({ 'a.js': 'import("https://example.test/threads.js")' }));
  t.true(await isIsolated({ 'b.html': '<script src="https://example.test/threads.js"></script>' }));
});
