import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { init } from '../../harness/operations/init.ts';
import test from '../ava.ts';
import { harness, project, repo, writeFiles } from '../project.ts';

const read = (cwd, file) => readFileSync(path.join(cwd, file), 'utf8');
const manifest = (scripts) => JSON.stringify({ type: 'module', scripts });

function bare(t, files) {
  const cwd = project(t, files);
  rmSync(path.join(cwd, 'harness.yaml'));
  return cwd;
}

test('in a Vite project the first routine passes, and fails once the game throws', async (t) => {
  const cwd = bare(t, {
    'package.json': manifest({
      dev: 'node log.js & vite --config vite/dev.js --open --port 8080',
      build: 'vite build',
    }),
    'vite/dev.js': 'export default { root: "game", cacheDir: "../.vite", define: { LIVES: 3 } };',
    'game/index.html': '<script type="module" src="/main.ts"></script>',
    'game/main.ts': 'const lives: number = LIVES; document.body.append(String(lives));',
    '.gitignore': 'node_modules',
  });
  symlinkSync(path.join(repo, 'node_modules'), path.join(cwd, 'node_modules'), 'junction');
  t.regex(
    (await harness(cwd, ['init', '--ci'])).stdout,
    /Vite project[\s\S]*Wrote harness\.yaml\nWrote routines\/starts\.yaml/,
  );
  t.is(read(cwd, '.gitignore'), 'node_modules\ndesign/tests/reports/\n');
  t.truthy(parse(read(cwd, '.github/workflows/harness-nightly.yml')).jobs);
  t.like((await harness(cwd, ['run', '--json'])).json, { ok: true, runs: [{ result: { status: 'pass' } }] });

  writeFiles(cwd, { 'game/main.ts': 'setTimeout(() => { throw new Error("late"); }, 1500);' });
  t.like((await harness(cwd, ['run', '--json'])).json.runs, [{ result: { outcome: { kind: 'game-error' } } }]);
});

test('a built folder or a plain page is recognised, and a guess is not made', async (t) => {
  const gameOf = async (files, game) => {
    const cwd = bare(t, files);
    await init({ cwd, game });
    return parse(read(cwd, 'harness.yaml')).game;
  };
  t.is(await gameOf({ 'index.html': '', 'dist/index.html': '' }), 'index.html');
  t.is(await gameOf({ 'My Game.html': '' }), 'My Game.html');
  t.is(await gameOf({ 'dist/index.html': '', 'src/index.html': '' }), 'dist');
  t.like(await gameOf({ 'dist/index.html': '', 'package.json': manifest({ build: 'webpack' }) }), {
    root: 'dist',
    build: 'npm run build',
  });
  t.is(await gameOf({ 'a.html': '', 'b.html': '' }, 'b.html'), 'b.html');
  await t.throwsAsync(gameOf({ 'a.html': '', 'b.html': '' }), { code: 'usage', message: /a\.html or b\.html/ });
  await t.throwsAsync(gameOf({}, 'gone'), { code: 'usage', message: /There is no/ });
});

test('settings and routines that are there stay', async (t) => {
  const cwd = project(t, { 'index.html': '', 'routines/mine.yaml': 'until: won' });
  t.like(await init({ cwd }), { changes: [{ change: 'kept' }] });
  t.is(read(cwd, 'harness.yaml'), 'offline: true\n');
  t.false(existsSync(path.join(cwd, 'routines/starts.yaml')));
});
