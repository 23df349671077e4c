import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { wholeReport } from '../../harness/model/runs.ts';
import { mergeReports } from '../../harness/operations/merge-reports.ts';
import { buildReport } from '../../harness/run/play/verdict.ts';
import { Results } from '../../harness/run/suite/results.ts';
import { lastResults, readResults } from '../../harness/run/suite/stored-results.ts';
import terminal from '../../reporters/terminal/index.ts';
import test from '../ava.ts';
import { project, writeFiles } from '../project.ts';
import { schemaErrors } from '../results.ts';
import { eventually } from '../wait.ts';

const label = (name) => ({ name, args: {} });
const passed = (name, observed = {}) =>
  buildReport({ routine: label(name), outcome: { kind: 'checks', frame: 1, detail: 'held' }, observed });

async function withPicture(results, name) {
  await results.record(label(name), async ({ runDir }) => {
    writeFiles(runDir, { 'final.png': name });
    return passed(name, { screenshots: [{ name: 'final', frame: 1, path: path.join(runDir, 'final.png') }] });
  });
  return wholeReport(await results.finish());
}

test('a long suite is read back from disk, in the order in which its runs began', async (t) => {
  const results = await Results.open({ command: 'run', root: project(t) });
  const game = { snapshot: 'x'.repeat(400_000), changed: {} };
  const names = ['a', 'b', 'c', 'd', 'e'];
  const releases = [];
  const start = (name) => new Promise((resolve) => releases.push(() => resolve(passed(name, { game }))));
  const recorded = names.map((name) => results.record(label(name), () => start(name)));
  await new Promise(setImmediate);
  for (const index of [4, 3, 2, 1, 0]) {
    releases[index]();
    await recorded[index];
  }
  const suite = await results.finish();
  const [once, again] = [[...suite.runs], [...suite.runs]];
  t.deepEqual(
    once.map(({ result }) => result.routine.name),
    names,
  );
  t.deepEqual(
    once.map((report, index) => report === again[index]),
    [false, false, false, true, true],
  );
  t.deepEqual(schemaErrors(wholeReport(suite)), []);
});

test('two commands at once keep their results apart, and an unfinished one is not passed over', async (t) => {
  const root = project(t);
  const open = () => Results.open({ command: 'run', root, cwd: root, out: 'out' });
  const both = await Promise.all(['one', 'two'].map(async (name) => withPicture(await open(), name)));
  const pictures = both.map(({ runs }) => readFileSync(runs[0].result.screenshots[0].path, 'utf8'));
  t.deepEqual(pictures, ['one', 'two']);
  writeFiles(root, { 'out/2999-01-01T00-00-00-000Z-0000/1-a/final.png': '' });
  await t.throwsAsync(lastResults(path.join(root, 'out')), { message: /still running, or was cut short/ });
});

test('results from Windows are read here, zipped too, and never point outside their folder', async (t) => {
  const root = project(t);
  const { suite } = await withPicture(await Results.open({ command: 'run', root }), 'walk');
  const file = path.join(suite.folder, 'results.json');
  const onWindows = (_key, value) =>
    typeof value === 'string' && value.startsWith(root)
      ? path.win32.join('D:\\a\\game', value.slice(root.length))
      : value;
  const text = JSON.stringify(JSON.parse(readFileSync(file, 'utf8')), onWindows);
  writeFileSync(file, `\ufeff${text}`);
  execFileSync('zip', ['-qr', path.join(root, 'artifact.zip'), '.'], { cwd: suite.folder });

  const merged = await mergeReports({ cwd: root, from: ['artifact.zip'] });
  t.true(merged.ok);
  t.is(readFileSync(merged.runs[0].result.screenshots[0].path, 'utf8'), 'walk');
  t.true(existsSync(merged.runs[0].reportPath));

  writeFileSync(file, text.replace('final.png', '../../secret.png'));
  await t.throwsAsync(readResults(file), { message: /outside its own folder/ });
  writeFileSync(file, text.replace('"status":"pass"', '"status":"fine"'));
  await t.throwsAsync(readResults(file), { message: /at runs\.0\.result\.status/ });
});

test('on a terminal, progress is redrawn in place and is gone at the end', async (t) => {
  const saved = process.env;
  process.env = { NO_COLOR: '1' };
  t.teardown(() => Object.assign(process, { env: saved }));
  let printed = '';
  const root = project(t);
  const reporter = terminal({
    root,
    cwd: root,
    files: {},
    screen: { isTTY: true, write: (text) => (printed += text) },
  });
  const results = await Results.open({ command: 'run', root, total: 2, reporters: [reporter] });
  await results.record(label('walk'), async ({ onProgress }) => {
    onProgress(1200, 'key ArrowRight');
    await eventually(() => printed.includes('walk frame 1,200 · key ArrowRight\n'));
    return passed('walk');
  });
  await results.finish();
  t.regex(printed, /─{24} 0\/2/);
  t.regex(printed.split('\x1b[J').at(-1), /^(PASS walk: .*\n)?\n1 passed in .*\nresults .*\n$/);
});
