import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { sha256 } from '../../harness/support/files.ts';
import { toolErrors } from '../../harness/support/tool-errors.ts';
import test from '../ava.ts';
import { project, repo, writeFiles } from '../project.ts';
import { hashesOf, load, stagesIn } from '../stage.ts';

test('expected files are compared with the disk before anything starts', async (t) => {
  const open = stagesIn(t, project(t, { 'index.html': '', 'a.js': 'a', 'src/b.js': 'b' }));
  const expect = { 'res://a.js': sha256('old'), 'gone.js': sha256(''), 'src\\b.js': sha256('b').toUpperCase() };
  const error = await t.throwsAsync(open({ expect }), { code: 'disk_differs_from_agent' });
  t.deepEqual(error.details.differing, [
    { path: 'a.js', agentHash: sha256('old'), diskHash: sha256('a') },
    { path: 'gone.js', agentHash: sha256(''), diskHash: null },
  ]);
  await t.throwsAsync(open({ expect: { '../other.js': sha256('') } }), {
    code: 'usage',
    message: /outside the project/,
  });
});

test('the revision is what was sent, and every write during the run is seen', async (t) => {
  const names = [
    'index.html',
    'back.js',
    'edited.js',
    'late.js',
    'gone.js',
    'unused.js',
    'other.js',
    'r.yaml',
    'base.png',
  ];
  const root = project(t, Object.fromEntries(names.map((name) => [name, name])));
  const stage = await stagesIn(
    t,
    root,
  )({ expect: hashesOf(root, 'back.js', 'unused.js'), sources: hashesOf(root, 'r.yaml') });
  t.like(await stage.report(), { matchesDisk: null });
  await load(stage, 'index.html', 'back.js', 'edited.js', 'gone.js');
  stage.include(path.join(root, 'base.png'), Buffer.from('base.png'));
  t.true(await stage.inSync());
  const clean = await stage.report();
  t.deepEqual(clean, {
    revision: hashesOf(root, 'index.html', 'back.js', 'edited.js', 'gone.js', 'r.yaml', 'base.png'),
    matchesAgent: true,
    matchesDisk: true,
    changedDuringRun: [],
    notLoaded: ['unused.js'],
    unverified: [],
  });
  t.notThrows(() => stage.confirm(clean));

  // File times move in ticks of a few milliseconds.
  await sleep(30);
  const { atime, mtime } = statSync(path.join(root, 'back.js'));
  writeFiles(root, {
    'back.js': 'x',
    'edited.js': 'x',
    'late.js': 'x',
    'unused.js': 'x',
    'other.js': 'x',
    'r.yaml': 'x',
  });
  writeFiles(root, { 'back.js': 'back.js' });
  utimesSync(path.join(root, 'back.js'), atime, mtime);
  rmSync(path.join(root, 'gone.js'));
  await load(stage, 'late.js');
  const report = await stage.report();
  t.deepEqual(report.changedDuringRun, ['back.js', 'edited.js', 'gone.js', 'late.js', 'r.yaml', 'unused.js']);
  t.like(report, { matchesDisk: false, revision: { 'edited.js': sha256('edited.js') } });
  t.throws(() => stage.confirm(report), { code: 'changed_during_run' });
});

const sources = {
  'dist/index.html': '<script src="game.js"></script>',
  'src/main.ts': "\uFEFFimport { hit } from './hit';\r\nhit(1);\r\n",
  'src/hit.ts': 'type N = number;\n\nexport function hit(n: N) {\n  throw new Error(String(n));\n}\n',
  'src/spare.ts': 'export {};',
};

for (const sourcemap of ['linked', 'inline', false]) {
  test(`built output with source maps: ${sourcemap}`, async (t) => {
    const root = project(t, sources);
    buildSync({ absWorkingDir: root, entryPoints: ['src/main.ts'], bundle: true, outfile: 'dist/game.js', sourcemap });
    const open = stagesIn(t, root);
    const start = async () => {
      const game = { kind: 'folder', root: path.join(root, 'dist'), entry: 'index.html' };
      const stage = await open({
        game,
        expect: hashesOf(root, 'src/main.ts', 'src/hit.ts', 'src/spare.ts', 'harness.yaml'),
      });
      await load(stage, 'index.html', 'game.js');
      return stage;
    };
    const stage = await start();
    t.true(await stage.inSync());
    const { revision, notLoaded, unverified } = await stage.report();
    if (sourcemap) {
      t.like(revision, hashesOf(root, 'src/main.ts', 'src/hit.ts'));
      t.deepEqual([notLoaded, unverified], [['harness.yaml', 'src/spare.ts'], []]);
      const line = (await load(stage, 'game.js')).text.split('\n').findIndex((each) => each.includes('throw')) + 1;
      const place = await stage.locate({ url: new URL('game.js', stage.url).href, line, column: 5 });
      t.like(place, { file: 'src/hit.ts', line: 4, column: 3, text: '  throw new Error(String(n));' });
    } else {
      t.deepEqual([notLoaded, unverified], [['harness.yaml'], ['src/hit.ts', 'src/main.ts', 'src/spare.ts']]);
      for (const name of ['dist/game.js', 'dist/index.html']) utimesSync(path.join(root, name), 1e9, 1e9);
    }
    writeFiles(root, { 'src/hit.ts': 'export function hit() {}' });
    await t.throwsAsync((await start()).inSync(), { code: 'stale_build', message: /src\/hit\.ts/ });
  });
}

test('a source that a script without a map may have come from is unverified, not unloaded', async (t) => {
  const root = project(t, {
    'www/index.html': '',
    'www/game.js': '',
    'www/spare.js': '',
    'www/game.ts': '',
    'src/a.js': '',
  });
  const game = { kind: 'folder', root: path.join(root, 'www'), entry: 'index.html' };
  const stage = await stagesIn(t, root)({ game, expect: hashesOf(root, 'www/spare.js', 'www/game.ts', 'src/a.js') });
  await load(stage, 'game.js');
  const { notLoaded, unverified } = await stage.report();
  t.deepEqual([notLoaded, unverified], [['www/spare.js'], ['src/a.js', 'www/game.ts']]);
});

test('a build runs only when it is needed, and its errors name a line', async (t) => {
  const root = project(t, {
    ...sources,
    'build.cjs': `require('fs').appendFileSync('builds.log', 'x');
      try { require(${JSON.stringify(path.join(repo, 'node_modules/esbuild'))}).buildSync({ entryPoints: ['src/main.ts'], bundle: true, outfile: 'dist/game.js', sourcemap: true }); }
      catch { process.exit(1); }`,
  });
  const at = (name) => path.join(root, name);
  const game = {
    kind: 'build',
    root: at('dist'),
    entry: 'index.html',
    build: 'node build.cjs',
    sources: [at('src')],
    cwd: root,
  };
  const buildsAfterOpening = async () => {
    const open = stagesIn(t, root);
    const [stage] = await Promise.all([open({ game }), open({ game })]);
    await load(stage, 'game.js');
    t.like((await stage.report()).revision, hashesOf(root, 'src/hit.ts'));
    return readFileSync(at('builds.log')).length;
  };
  t.is(await buildsAfterOpening(), 1);
  writeFiles(root, { 'src/hit.ts': sources['src/hit.ts'], 'notes.md': '' });
  t.is(await buildsAfterOpening(), 1);
  writeFiles(root, { 'src/hit.ts': 'export function hit() {}' });
  t.is(await buildsAfterOpening(), 2);
  rmSync(at('dist/game.js'));
  t.is(await buildsAfterOpening(), 3);
  writeFiles(root, { 'src/hit.ts': '\nexport const = 1;' });
  const error = await t.throwsAsync(stagesIn(t, root)({ game }), { code: 'load_failed' });
  t.like(error.details.errors, [{ file: 'src/hit.ts', line: 2 }]);
  t.regex(error.message, /src\/hit\.ts:2: .*Expected identifier/);
});

test('with no sources, the whole project is watched, except what the build itself writes', async (t) => {
  const root = project(t, {
    'a.txt': 'one',
    'build.cjs': `const fs = require('fs'); fs.appendFileSync('builds.log', 'x'); fs.copyFileSync('a.txt', 'index.html');`,
  });
  const game = { kind: 'build', root, entry: 'index.html', build: 'node build.cjs', sources: [], cwd: root };
  const open = stagesIn(t, root);
  const play = async () => [
    (await load(await open({ game }), '')).text,
    readFileSync(path.join(root, 'builds.log')).length,
  ];
  t.deepEqual(await play(), ['one', 2]);
  writeFiles(root, { 'routines/new.yaml': '' });
  t.deepEqual(await play(), ['one', 2]);
  writeFiles(root, { 'a.txt': 'two' });
  t.deepEqual(await play(), ['two', 3]);
});

test("compilers' ways of naming a line", (t) => {
  const root = project(t, { 'my src/a.ts': '' });
  const outputs = [
    'my src/a.ts(3,9): error TS1005: oops',
    'my src/a.ts:3:9 - error TS1005: oops',
    `error during build: oops\nfile: ${path.join(root, 'my src/a.ts')}:3:9`,
    '[PARSE_ERROR] oops\n ╭─[ my src/a.ts:3:9 ]',
    'my src/a.ts (3:9): oops',
  ];
  for (const output of outputs) {
    const [error] = toolErrors(output, root, root);
    t.like(error, { file: 'my src/a.ts', line: 3 }, output);
    t.regex(error.message, /oops/);
  }
  t.deepEqual(toolErrors('starting\nsh: vite: not found\n', root, root), [{ message: 'sh: vite: not found' }]);
});
