import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { mergeReports, run, watch } from '../../dist/index.js';
import { findBrowser } from '../../harness/browser/find.ts';
import test from '../ava.ts';
import { bin, harness, project, writeFiles } from '../project.ts';
import { fallsShort, schemaErrors, statuses, walker, walks } from '../results.ts';
import { eventually } from '../wait.ts';

test('a suite tells each failure in full, and no routine takes another with it', async (t) => {
  const dir = project(t, {
    ...walker,
    'routines/a-hangs.yaml': 'hangMs: 1000\nsteps: [{ key: KeyH }]\nuntil: { frames: 9 }\n',
    'routines/b-walks.yaml': walks,
    'routines/c-short.yaml': fallsShort,
    'routines/d-throws.yaml': 'steps: [{ key: Space }]\nuntil: { frames: 9 }\n',
    'routines/e-typo.yaml': 'steps:\n  - kye: Space\n',
    'routines/f-macro.yaml': 'steps: [{ wait: 1f }]\n',
  });
  const summaryFile = path.join(dir, 'summary.md');
  const github = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: path.dirname(dir), GITHUB_STEP_SUMMARY: summaryFile };
  const { exit, stdout } = await harness(dir, ['run', '--workers', '2', '--reporter', 'json=all.json'], github);
  const report = JSON.parse(readFileSync(path.join(dir, 'all.json'), 'utf8'));

  t.is(exit, 2, 'an error beats a failure');
  t.deepEqual(schemaErrors(report), []);
  t.deepEqual(Object.entries(statuses(report)), [
    ['e-typo', 'error'],
    ['a-hangs', 'fail'],
    ['b-walks', 'pass'],
    ['c-short', 'fail'],
    ['d-throws', 'fail'],
  ]);
  for (const each of report.runs) t.deepEqual(JSON.parse(readFileSync(each.reportPath, 'utf8')), each);
  t.deepEqual(JSON.parse(readFileSync(path.join(report.suite.folder, 'results.json'), 'utf8')).runs, report.runs);

  t.regex(stdout, /^FAIL c-short: .*S\.x is 20.*\n\n {2}routines\/c-short\.yaml:3, frame 11\n[^>]*> 3 \| +- assert/m);
  t.regex(stdout, /^ {2}game\.js:8:\d+ in frame\n {2}> 8 \| .*null\.jump/m);
  t.regex(stdout, /^ {2}screenshot {2}design.tests.reports.*final\.png$/m);
  t.regex(stdout, /^3 failed, 1 not judged, 1 passed in /m);
  t.false(stdout.includes('\x1b'));

  const repository = path.basename(dir);
  t.true(stdout.includes(`\n::error file=${repository}/routines/c-short.yaml,line=3,title=c-short::FAIL`));
  t.true(stdout.includes(`\n::error file=${repository}/game.js,line=8,title=d-throws::FAIL`));
  t.regex(readFileSync(summaryFile, 'utf8'), /3 failed[\s\S]*\| ❌ hang \| a-hangs \|/);
});

test("a worker's browser that dies takes one routine only", async (t) => {
  const endless = 'until: { frames: 9000000 }\n';
  const dir = project(t, { ...walker, 'routines/a.yaml': endless, 'routines/b.yaml': endless });
  const [browser, pids] = [path.join(dir, 'browser'), path.join(dir, 'pids')];
  writeFileSync(browser, `#!/bin/sh\necho $$ >> '${pids}'\nexec '${findBrowser({})}' "$@"\n`, { mode: 0o755 });
  const stop = new AbortController();
  const playing = new Set();
  let ended = 0;
  const saboteur = {
    onRunEnd: () => ended++,
    onProgress({ id }) {
      if (ended > 0) stop.abort();
      if (playing.has(id) || playing.add(id).size < 2) return;
      process.kill(Number.parseInt(readFileSync(pids, 'utf8'), 10), 'SIGKILL');
    },
  };
  const { runs } = await run({ cwd: dir, workers: 2, browser, reporters: [saboteur], signal: stop.signal });
  t.deepEqual(runs.map(({ error }) => error).sort(), ['browser_failed', 'cancelled']);
});

test('--bail starts nothing more, --tag selects, and a macro runs only by name', async (t) => {
  const tagged = (routine) => `tags: [quick]\n${routine}`;
  const dir = project(t, {
    ...walker,
    'routines/a.yaml': walks,
    'routines/b.yaml': tagged(fallsShort),
    'routines/c.yaml': tagged(walks),
    'routines/m.yaml': 'tags: [idle]\nsteps: [{ wait: 1f }]\n',
  });
  const bailed = await harness(dir, ['run', '--json', '--tag', 'quick', '--bail', '--workers', '1']);
  t.is(bailed.exit, 1);
  t.deepEqual(statuses(bailed.json), { b: 'fail' });
  t.is(bailed.json.suite.counts.notRun, 1);
  t.deepEqual(statuses(await run({ cwd: dir, names: ['m'] })), { m: 'macro' });
  await t.throwsAsync(run({ cwd: dir, tags: ['idle'] }), { message: /is a macro/ });
});

test('a pass on a retry is shown as flaky, with the failure kept', async (t) => {
  let loads = 0;
  const server = createServer((request, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(`<script>const load = ${request.url === '/' ? ++loads : 0};</script>`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close());
  const dir = project(t, { 'routines/second.yaml': 'viewport: 160x100\nexpect: load > 1\n' });
  const game = `http://127.0.0.1:${server.address().port}/`;

  const { exit, stdout } = await harness(dir, ['run', '--game', game, '--retries', '3', '--reporter', 'junit=j.xml']);
  t.is(exit, 0);
  t.is(loads, 2);
  t.regex(stdout, /^FLAKY second: .*\n(.*\n)* {2}an earlier try: FAIL second: .*load is 1/);
  t.regex(readFileSync(path.join(dir, 'j.xml'), 'utf8'), /<flakyFailure message="FAIL second/);
});

test('--changed and --watch play what a change can reach', async (t) => {
  const loads = (file) => `steps: [{ eval: "await import('./${file}')" }]\nexpect: window.level > 0\n`;
  const files = { 'routines/one.yaml': loads('one.js'), 'routines/two.yaml': loads('two.js') };
  const dir = project(t, { ...walker, ...files, 'one.js': 'window.level = 1', 'two.js': 'window.level = 2' });
  const options = { cwd: dir, workers: 1, changed: true };

  const stop = new AbortController();
  const rounds = [];
  const onRound = (suite) => rounds.push(suite.runs ? statuses({ runs: [...suite.runs] }) : suite.code);
  const watching = watch({ ...options, signal: stop.signal, onRound });
  t.teardown(() => stop.abort());
  const after = async (edits) => {
    const seen = rounds.length;
    writeFiles(dir, edits);
    await eventually(() => rounds.length > seen);
    return rounds.at(-1);
  };
  t.deepEqual(await after({}), { one: 'pass', two: 'pass' }, 'with no history, all have changed');
  t.deepEqual(await after({ 'notes.md': '', 'two.js': 'window.level = 0' }), { two: 'fail' });
  t.is(await after({ 'harness.yaml': 'sede: 1' }), 'invalid_routine');
  t.deepEqual(await after({ 'harness.yaml': walker['harness.yaml'] }), { one: 'pass', two: 'fail' });
  t.deepEqual(await after({ 'routines/new.yaml': walks }), { new: 'pass' });
  stop.abort();
  await watching;

  t.deepEqual(statuses(await run(options)), { two: 'fail' }, 'a failure is never left out');
  const nothing = await run({ ...options, names: ['one'] });
  t.like(nothing, { ok: true, runs: [], suite: { counts: { unchanged: 1 } } });
  writeFiles(dir, { 'one.js': 'window.level = 3' });
  t.deepEqual(statuses(await run({ ...options, names: ['one', 'new'] })), { one: 'pass' });
  t.deepEqual(statuses(await run({ ...options, names: ['new'], overrides: { seed: 2 } })), { new: 'pass' });
  const doubted = await run({ ...options, names: ['one'], expect: { 'one.js': '0'.repeat(64) } });
  t.is(doubted.runs[0].error, 'disk_differs_from_agent');
});

test('shards cover the suite once, and their merge notices what is missing', async (t) => {
  const dir = project(t, { ...walker, 'routines/a.yaml': walks, 'routines/b.yaml': fallsShort });
  const shards = [];
  for (const index of [1, 2, 3]) shards.push(await run({ cwd: dir, shard: `${index}/3`, out: `out/${index}` }));
  t.deepEqual(shards.map(statuses), [{ a: 'pass' }, { b: 'fail' }, {}]);

  const elsewhere = project(t);
  cpSync(path.join(dir, 'out'), path.join(elsewhere, 'shards'), { recursive: true });
  const merged = await harness(elsewhere, ['merge-reports', 'shards', '--json']);
  t.is(merged.exit, 1);
  t.deepEqual(statuses(merged.json), { a: 'pass', b: 'fail' });
  t.deepEqual(schemaErrors(merged.json), []);
  const [picture] = merged.json.runs[1].result.screenshots;
  t.true(picture.path.startsWith(merged.json.suite.folder) && existsSync(picture.path));
  t.regex(readFileSync(path.join(merged.json.suite.folder, 'index.html'), 'utf8'), /"text":"steps:.*S\.x === 99/);

  const problems = async (from) => (await mergeReports({ cwd: dir, from })).runs.flatMap((each) => each.message ?? []);
  t.deepEqual(await problems(['out/1', 'out/3']), ['The shard 2/3 is missing, so its routines have no verdict.']);
  t.regex((await problems(['out', path.join(elsewhere, 'shards/1')]))[0], /shard 1\/3 is there more than once/);
  writeFiles(dir, { 'game.js': `${walker['game.js']}// edited` });
  await run({ cwd: dir, shard: '2/3', out: 'later' });
  t.deepEqual(await problems(['out/1', 'later', 'out/3']), ['Shards 1 and 2 tested different versions of game.js.']);
  await t.throwsAsync(run({ cwd: dir, shard: '0/3' }), { message: /from 1 to n/ });
});

test("a user's reporter hears every event, and one that throws is an error that loses nothing", async (t) => {
  const dir = project(t, {
    ...walker,
    'routines/a.yaml': walks,
    'mine.ts': `import { writeFileSync } from 'node:fs';
      export default class {
        heard: string[] = [];
        constructor(private context: { file: string }) {}
        onBegin({ total }) { this.heard.push('begin ' + total); }
        onRunStart({ routine }) { this.heard.push('start ' + routine.name); }
        onRunEnd(_run, { result }) { this.heard.push(result.status); }
        onEnd({ ok }) { writeFileSync(this.context.file, this.heard + ',' + ok); }
      }`,
    'broken.mjs': 'export default { onEnd() { throw new Error("no webhook"); } };',
  });
  const reporters = ['--reporter', './mine.ts=heard.txt', '--reporter', 'broken.mjs'];
  const { exit, json } = await harness(dir, ['run', '--json', '--out', '.', ...reporters]);
  t.is(readFileSync(path.join(dir, 'heard.txt'), 'utf8'), 'begin 1,start a,pass,true');
  t.is(exit, 2);
  t.deepEqual(statuses(json), { a: 'pass', 'reporter broken.mjs': 'error' });
  t.like(json.runs[1], { error: 'reporter_failed', message: 'no webhook' });
  await t.throwsAsync(run({ cwd: dir, reporters: ['junti'] }), { message: /Did you mean junit/ });
});

test('results that cannot be written are never a pass', async (t) => {
  const dir = project(t, { ...walker, 'routines/a.yaml': walks });
  const refused = await harness(dir, ['run', '--json', '--out', 'game.js/results']);
  t.is(refused.exit, 2);
  t.like(refused.json, { ok: false, error: 'write_failed' });

  const out = path.join(dir, 'out');
  const takesTheFolderAway = {
    onRunStart() {
      rmSync(out, { recursive: true });
      writeFileSync(out, '');
    },
  };
  const lost = await run({ cwd: dir, out, reporters: [takesTheFolderAway] });
  t.false(lost.ok);
  t.like(lost.runs[0], { error: 'write_failed', reportPath: undefined });
});

test('Ctrl-C leaves whole results that say what was not run', async (t) => {
  const endless = 'until: { frames: 9000000 }\n';
  const dir = project(t, { ...walker, 'routines/a.yaml': endless, 'routines/b.yaml': endless });
  const child = spawn(process.execPath, [bin, 'run', '--workers', '1', '--out', 'out'], { cwd: dir, stdio: 'pipe' });
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  t.deepEqual(await once(child, 'exit'), [2, null]);

  const folder = readdirSync(path.join(dir, 'out')).find((name) => !name.startsWith('.'));
  const { ok, runs, suite } = JSON.parse(readFileSync(path.join(dir, 'out', folder, 'results.json'), 'utf8'));
  t.false(ok);
  t.is(runs[0].error, 'cancelled');
  t.true(suite.counts.notRun > 0);
});
