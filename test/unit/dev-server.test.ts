import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import test from '../ava.ts';
import { project, writeFiles } from '../project.ts';
import { hashesOf, load, stagesIn } from '../stage.ts';
import { VITE_GAME, viteProject } from '../vite.ts';
import { eventually } from '../wait.ts';

const files = {
  'index.html':
    '<title>Game</title><link rel="stylesheet" href="/src/page.css"><script type="module" src="/src/main.ts"></script>',
  'src/main.ts': `\uFEFFimport './plain.js';\r\nimport './types';\r\nconst n: number = 1;\r\nthrow new Error(String(n));\r\n`,
  'src/plain.js': `import './look.css';\nimport level from './level.json';\nimport art from './art.png';\nimport text from './é t.txt?raw';\nconsole.log(level, art, text, import.meta.env.DEV);`,
  'src/types.ts': 'export type N = number;',
  'src/look.css': 'body { background: url(./art.png) }',
  'src/page.css': 'p { background: url(./art.png) }',
  'src/level.json': '{ "a": 1 }',
  'src/é t.txt': 'words',
  'src/art.png': Buffer.from([137, 80, 0, 255]),
  'public/map.bin': Buffer.from([1, 2, 255]),
  'src/spare.ts': 'export {};',
};
const urls = [
  ...[
    '',
    'src/main.ts',
    'src/plain.js',
    'src/types.ts',
    'src/look.css',
    'src/page.css?direct',
    'src/level.json?import',
  ],
  ...['src/art.png?import', 'src/art.png', 'src/é t.txt?import&raw', 'map.bin', 'missing.png'],
];

test('every kind of file is traced through Vite, and an old transform is caught', async (t) => {
  const root = viteProject(t, files, 'server: { watch: null }');
  const open = stagesIn(t, root);
  const game = { kind: 'server', ...VITE_GAME, cwd: root };
  const start = async () => {
    const stage = await open({
      game,
      expect: hashesOf(root, ...Object.keys(files)),
    });
    await load(stage, ...urls);
    return stage;
  };
  await open({ game });
  // Written again since Vite started, so that each has to be proved by its contents.
  writeFiles(root, files);
  const stage = await start();
  t.true(await stage.inSync());
  t.deepEqual(await stage.report(), {
    revision: hashesOf(root, ...Object.keys(files).slice(0, -1)),
    matchesAgent: true,
    matchesDisk: true,
    changedDuringRun: [],
    notLoaded: ['src/spare.ts'],
    unverified: [],
  });
  const line = (await load(stage, 'src/main.ts')).text.split('\n').findIndex((each) => each.includes('throw')) + 1;
  const place = await stage.locate({ url: `${stage.url}src/main.ts`, line, column: 1 });
  t.like(place, { file: 'src/main.ts', line: 4, text: 'throw new Error(String(n));' });

  const edits = {
    'src/main.ts': `${files['src/main.ts']}// more`,
    'src/plain.js': files['src/plain.js'].replace('look.css', 'page.css'),
    'src/types.ts': 'export const n = 1;',
    'src/look.css': 'body { color: red }',
    'src/level.json': '{ "a": 2 }',
  };
  writeFiles(root, edits);
  const stale = await start();
  t.is(stale.url, stage.url);
  const report = await stale.report();
  t.false(report.matchesDisk);
  t.throws(() => stale.confirm(report), {
    code: 'sync_timeout',
    message: new RegExp(Object.keys(edits).sort().join(', ')),
  });
  t.false(await stale.inSync());

  writeFiles(root, { 'public/new.png': 'new' });
  await load(stale, '', 'new.png');
  const unseen = await stale.report();
  t.throws(() => stale.confirm(unseen), { code: 'sync_timeout', message: /: \/new\.png\./ });

  writeFiles(root, { 'src/bad.ts': '\nconst a: = 1;', 'src/lost.js': "\n\nimport './nowhere';" });
  await load(stale, 'src/bad.ts', 'src/lost.js');
  const { details } = await t.throwsAsync(stale.inSync(), {
    code: 'load_failed',
    message: /could not make the game: src/,
  });
  const errors = details.errors.map(({ file, line, message }) => `${file}:${line} ${message}`).sort();
  t.regex(errors.join('\n'), /^src\/bad\.ts:2 .*Unexpected.*\nsrc\/lost\.js:3 Failed to resolve import/);
});

async function serve(t, answer) {
  const server = createServer((request, response) => {
    response.setHeader('content-type', request.url.endsWith('.js') ? 'text/javascript' : 'text/html');
    try {
      response.end(answer(request.url === '/' ? '/index.html' : request.url));
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

test('a server that holds the port is used only if it serves this very folder', async (t) => {
  const same = { 'index.html': 'page', 'game.js': 'js' };
  const [root, twin] = [project(t, same), project(t, same)];
  const open = stagesIn(t, root);
  const gameIn = async (folder) => {
    const url = await serve(t, (name) => readFileSync(path.join(folder, name)));
    return { kind: 'server', command: 'exit 1', url, cwd: root };
  };
  await t.throwsAsync(open({ game: await gameIn(twin) }), { code: 'foreign_target' });
  const stage = await open({ game: await gameIn(root) });
  await load(stage, '', 'game.js');
  t.like(await stage.report(), { matchesDisk: true, revision: hashesOf(root, 'index.html', 'game.js') });
  t.deepEqual(readdirSync(root).sort(), ['game.js', 'harness.yaml', 'index.html']);
});

test('a server that catches up is waited for, and one with nothing of ours proves nothing', async (t) => {
  const root = project(t, { 'game.js': 'new' });
  const open = stagesIn(t, root);
  const answers = ['old', 'old', 'new'];
  const url = await serve(t, (name) => (name === '/game.js' ? answers.shift() : 'other'));
  const stage = await open({ game: { kind: 'url', url } });
  do await load(stage, '', 'game.js');
  while (!(await stage.inSync()));
  t.deepEqual(answers, []);
  t.like(await stage.report(), { matchesDisk: true, revision: hashesOf(root, 'game.js') });

  const other = await open({ game: { kind: 'url', url }, expect: hashesOf(root, 'game.js') });
  await load(other, '', 'bundle.js');
  t.like(await other.report(), { matchesDisk: null, unverified: ['game.js'] });
});

test('a webpack bundle with modules that did not compile is a failed build', async (t) => {
  const stub = (name, code) => `/***/ "${name}"\n() {\n\n${code}\n\n/***/ },\n`;
  const thrown = (message) => `throw new Error(${JSON.stringify(message)});`;
  const missing = `Object(function webpackMissingModule() { const e = new Error("Cannot find module './c.js'"); throw e; }());`;
  const bundle = [
    stub(
      './src/a.js',
      `eval(${JSON.stringify(`{${thrown('Module parse failed: Unexpected token (2:4)\nMore')}\n}`)});`,
    ),
    stub('./src/b.ts', thrown('Module build failed (from ./loader.js):\nSyntaxError: Missing semicolon (3:1)')),
    stub('./src/index.js', missing),
    stub('./src/optional.js', `try { ${missing} } catch {}`),
    stub('./node_modules/x/native.node', thrown('Module parse failed: Unexpected character (1:0)')),
  ];
  const url = await serve(t, () => bundle.join('\n'));
  const stage = await stagesIn(t, project(t))({ game: { kind: 'url', url } });
  await load(stage, 'main.js');
  const { details } = await t.throwsAsync(stage.inSync(), { code: 'load_failed' });
  t.deepEqual(details.errors, [
    { file: 'src/a.js', line: 2, message: 'Module parse failed: Unexpected token (2:4)' },
    { file: 'src/b.ts', line: 3, message: 'SyntaxError: Missing semicolon (3:1)' },
    { file: 'src/index.js', message: "Cannot find module './c.js'" },
  ]);
});

test('a dev server that fails or dies is reported, and started again for the next run', async (t) => {
  const root = project(t, {
    'serve.cjs': `require('http').createServer((q, r) => q.url === '/die' ? process.exit(3) : r.end('up')).listen(process.argv[2], '127.0.0.1')`,
    'broken.cjs': '\nthrow new Error("bad config");',
  });
  const open = stagesIn(t, root);
  const game = { kind: 'server', command: 'node serve.cjs {port}', url: 'http://127.0.0.1:{port}/', cwd: root };
  const failed = await t.throwsAsync(open({ game: { ...game, command: 'node broken.cjs' } }), { code: 'load_failed' });
  t.like(failed.details.errors, [{ file: 'broken.cjs', line: 2, message: 'Error: bad config' }]);

  const stage = await open({ game });
  await t.throwsAsync(load(stage, 'die'));
  const error = await eventually(() =>
    stage.inSync().then(
      () => false,
      (error) => error,
    ),
  );
  t.regex(error.message, /dev server `node serve.cjs \d+` exited with code 3/);
  t.like(await load(await open({ game }), ''), { text: 'up' });
});

test("a command that is stated in a subfolder still has the project's files traced", async (t) => {
  const root = project(t, {
    'routines/serve.cjs': `require('http').createServer((q, r) => r.end('let a;')).listen(process.argv[2], '127.0.0.1')`,
    'game.js': 'let a;',
  });
  const cwd = path.join(root, 'routines');
  const game = { kind: 'server', command: 'node serve.cjs {port}', url: 'http://127.0.0.1:{port}/', cwd };
  const stage = await stagesIn(t, root)({ game });
  await load(stage, 'game.js');
  t.true(await stage.inSync());
  writeFiles(root, { 'game.js': 'let b;' });
  t.deepEqual((await stage.report()).changedDuringRun, ['game.js']);
});
