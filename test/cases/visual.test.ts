import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { approve, run } from '../../dist/index.js';
import test from '../ava.ts';
import { harness, project, repo, writeFiles } from '../project.ts';
import { schemaErrors } from '../results.ts';

const FAULTS = ['shift', 'shade', 'bullet', 'order', 'mirror', 'smoothing', 'subpixel', 'late', 'opacity', 'digit'];
const settings = `offline: true\nviewport: 240x160\n`;
const baselines = (dir, routine) => readdirSync(path.join(dir, 'design/tests/baselines', routine));
const findings = ({ result }) => Object.fromEntries(result.visual.map(({ name, status }) => [name, status]));

test('ten planted faults are all caught in one run, and the sound game raises no alarm', async (t) => {
  const steps = FAULTS.flatMap((name) => [{ eval: `fault = '${name}'` }, { wait: '1f' }, { matchScreenshot: name }]);
  const dir = project(t, { 'harness.yaml': settings, 'routines/scene.json': JSON.stringify({ steps }, null, 2) });
  cpSync(path.join(repo, 'test/games/faults'), dir, { recursive: true });

  const first = await harness(dir, ['run']);
  t.is(first.exit, 2);
  t.regex(first.stdout, /no_baseline[\s\S]*harness approve/);
  t.false(existsSync(path.join(dir, 'design/tests/baselines')), 'only approve writes one');
  t.is((await harness(dir, ['approve'])).exit, 0);

  const [sound] = (await run({ cwd: dir, overrides: { draw: 'always' } })).runs;
  t.is(sound.result.status, 'pass');
  t.true(sound.result.visual.every(({ baseline }) => baseline in sound.revision));

  const planted = await run({ cwd: dir, overrides: { storage: { planted: 'yes' } } });
  const [{ result }] = planted.runs;
  t.deepEqual(schemaErrors(planted), []);
  t.like(result, { status: 'fail', outcome: { kind: 'visual', frame: 1 } });
  t.deepEqual(findings({ result }), Object.fromEntries(FAULTS.map((name) => [name, 'mismatch'])));
  const bullet = result.visual.find(({ name }) => name === 'bullet');
  t.like(bullet, { diffPixels: 9, regions: [{ x: 90, y: 106, width: 3, height: 3 }] });
  t.deepEqual(readFileSync(bullet.expected), readFileSync(path.join(dir, bullet.baseline)));
  t.true(existsSync(bullet.diff));

  const chosen = await approve({ cwd: dir, names: ['scene'], pictures: ['bullet'] });
  t.deepEqual(chosen.approved, [{ baseline: bullet.baseline, was: 'mismatch' }]);
  t.deepEqual(readFileSync(bullet.actual), readFileSync(path.join(dir, bullet.baseline)));
  await t.throwsAsync(approve({ cwd: dir, pictures: ['bulet'] }), { message: /Did you mean bullet/ });
});

test('clips, targets and masks are placed right on a scaled screen', async (t) => {
  const page = (clock, left) => `<!doctype html><body style="margin:0">
    <div id="hud" style="position:absolute;left:20px;top:20px;width:100px;height:50px;background:#cde">
      <i class="live" style="position:absolute;left:${left}px;top:5px;width:9px;height:9px;background:red"></i>
      <i class="live" style="position:absolute;left:80px;top:30px;width:9px;height:9px;background:${clock}"></i></div>
    <p style="position:absolute;top:70px;color:${clock}">Clock</p>`;
  const dir = project(t, {
    'harness.yaml': 'offline: true\nviewport: { width: 160, height: 120, scale: 2 }\n',
    'index.html': page('blue', 5),
    'routines/hud.yaml': `steps:
      - matchScreenshot: { name: masked, mask: [Clock, { selector: .live }] }
      - matchScreenshot: { name: element, selector: '#hud', mask: { selector: .live } }
      - matchScreenshot: { name: half, selector: '#hud', mask: { x: 100, y: 50, width: 9, height: 9 } }
      - matchScreenshot: { name: clip, clip: { x: 0, y: 40, width: 90, height: 35 } }
      - matchScreenshot: { name: text, target: Clock }\n`,
  });
  await run({ cwd: dir });
  await approve({ cwd: dir });
  writeFiles(dir, { 'index.html': page('green', 40) });

  const [changed] = (await run({ cwd: dir })).runs;
  t.deepEqual(findings(changed), {
    masked: 'match',
    element: 'match',
    half: 'mismatch',
    clip: 'match',
    text: 'mismatch',
  });
  t.deepEqual(changed.result.visual[2].regions, [
    { x: 10, y: 10, width: 18, height: 18 },
    { x: 80, y: 10, width: 18, height: 18 },
  ]);
});

test('on a phone that zooms a wide page out, masks and targets follow', async (t) => {
  const page = (colour) => `<!doctype html><h1>Wide</h1>
    <i id="far" style="position:absolute;left:800px;top:900px;width:40px;height:40px;background:${colour}"></i>`;
  const dir = project(t, {
    'harness.yaml': 'offline: true\ndevice: iPhone 4\n',
    'index.html': page('red'),
    'routines/wide.yaml': `steps:
      - matchScreenshot: { name: masked, mask: { selector: '#far' } }
      - matchScreenshot: { name: far, selector: '#far' }\n`,
  });
  await run({ cwd: dir });
  await approve({ cwd: dir, force: true });
  writeFiles(dir, { 'index.html': page('blue') });
  const [changed] = (await run({ cwd: dir })).runs;
  t.deepEqual(findings(changed), { masked: 'match', far: 'mismatch' });
  t.deepEqual(changed.result.visual[1].regions, [{ x: 0, y: 0, width: 80, height: 80 }]);
});

test('approve takes an artifact from elsewhere, refuses doubtful pictures, and prunes', async (t) => {
  const routine = `steps:
    - matchScreenshot: blank
    - eval: document.body.append('a')
    - matchScreenshot: text
    - repeat: { times: 2, steps: [{ matchScreenshot: twice }, { eval: document.body.append('b') }] }\n`;
  const files = { 'harness.yaml': settings, 'index.html': '<!doctype html><body>', 'routines/page.yaml': routine };
  const [ci, dir] = [project(t, files), project(t, files)];
  const { suite } = await run({ cwd: ci });
  const artifact = path.join(dir, 'downloads');
  renameSync(suite.folder, artifact);

  const taken = await harness(dir, ['approve', '--from', 'downloads']);
  t.is(taken.exit, 2);
  t.regex(taken.stdout, /refused .*blank.*\n.*all one colour, #ffffff.*--force/);
  t.regex(taken.stdout, /refused .*twice.*\n.*give each its own name/);
  const text = `text.240x160.${process.platform}`;
  t.deepEqual(baselines(dir, 'page'), [`${text}.json`, `${text}.png`]);
  t.regex(readFileSync(path.join(dir, `design/tests/baselines/page/${text}.json`), 'utf8'), /"browser": ".*\d+/);
  t.true((await approve({ cwd: dir, from: artifact, pictures: ['blank'], force: true })).ok);

  const results = path.join(artifact, 'results.json');
  const original = readFileSync(results, 'utf8');
  writeFileSync(results, original.replaceAll('design/tests/baselines/page/text', 'src/text'));
  t.regex((await approve({ cwd: dir, from: artifact, pictures: ['text'] })).refused[0].reason, /not for this project/);
  writeFileSync(results, original.slice(0, -99));
  await t.throwsAsync(approve({ cwd: dir, from: artifact }), { message: /is not a results file/ });

  writeFiles(dir, {
    'routines/page.yaml': 'steps: [{ repeat: { times: 1, steps: [{ matchScreenshot: text }] } }]\n',
    'routines/broken.yaml': 'stpes: []\n',
    'design/tests/baselines/page/text.240x160.aix.png': '',
    'design/tests/baselines/page/text.800x600.aix.png': '',
    'design/tests/baselines/page/sketch.png': '',
    'design/tests/baselines/gone/text.240x160.aix.png': '',
  });
  await t.throwsAsync(approve({ cwd: dir, prune: true }), { message: /Nothing is pruned while routines\/broken/ });
  rmSync(path.join(dir, 'routines/broken.yaml'));
  t.is((await approve({ cwd: dir, prune: true, dryRun: true })).pruned.length, 3);
  t.is((await approve({ cwd: dir, prune: true })).pruned.length, 3);
  t.deepEqual(baselines(dir, ''), ['page']);
  t.deepEqual(baselines(dir, 'page'), ['sketch.png', 'text.240x160.aix.png', `${text}.json`, `${text}.png`]);
});

test("the sample game's visual routine repeats, against baselines that this browser makes", async (t) => {
  const dir = project(t, { 'routines/look.yaml': readFileSync(path.join(repo, 'design/tests/combo-look.yaml')) });
  cpSync(path.join(repo, 'design/games/combo'), dir, { recursive: true });
  await run({ cwd: dir });
  const { approved } = await approve({ cwd: dir });
  t.true((await run({ cwd: dir })).ok);

  writeFiles(dir, { [approved[0].baseline]: 'version https://git-lfs.github.com/spec/v1\n' });
  const [pointer] = (await run({ cwd: dir })).runs;
  t.is(pointer.error, 'bad_baseline');
  t.regex(pointer.message, /Git LFS pointer/);
});
