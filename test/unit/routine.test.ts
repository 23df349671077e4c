import { createHash } from 'node:crypto';
import path from 'node:path';
import { parse } from 'yaml';
import { describePredicate } from '../../harness/predicates/describe.ts';
import { inlineRoutine, isMacro, loadProject, routineToYaml, selectRoutines } from '../../harness/routine/index.ts';
import { describeStep } from '../../harness/steps/describe.ts';
import test from '../ava.ts';
import { project } from '../project.ts';

const unplaced = (value) => JSON.parse(JSON.stringify(value, (key, each) => (key === 'span' ? undefined : each)));
const played = ({ steps, until, fail, expect }) => unplaced({ steps, until, fail, expect });
const namesOf = ({ routines }) => routines.map(({ name }) => name);

async function load(t, text, options = {}, files = {}) {
  const cwd = project(t, { 'routines/a.yaml': text, ...files });
  const { routines, invalid } = await selectRoutines({ cwd, names: ['a'], ...options });
  t.is(invalid[0]?.error.message, undefined);
  return Object.assign(routines[0], { all: routines, cwd });
}

const SHORT = `steps:
  - key: arrowleft
  - keys: [a, 7]
  - wait: 1.1s
    when: { not: { text: 007 } }
    why: Café.
  - repeat: { times: 2, steps: [{ wait: 30f }, { wait: 250 }] }
  - waitUntil: { nodeGone: Boss }
until: S.x === 1;
fail: { any: [newErrors: 2, { sound: }] }
expect:
  - gameState: { path: score, value: 1.50 }
`;

const LONG = {
  steps: [
    { type: 'key', code: 'ArrowLeft' },
    { type: 'keys', codes: ['KeyA', 'Digit7'] },
    { type: 'wait', ms: 1100, when: { kind: 'not', of: { kind: 'text', value: '007' } }, why: 'Café.' },
    {
      type: 'repeat',
      times: 2,
      steps: [
        { type: 'wait', frames: 30 },
        { type: 'wait', ms: 250 },
      ],
    },
    { type: 'waitUntil', predicate: { kind: 'nodeGone', name: 'Boss' } },
  ],
  until: [{ kind: 'expr', js: 'S.x === 1' }],
  fail: [{ kind: 'any', of: [{ kind: 'newErrors', min: 2 }, { kind: 'sound' }] }],
  expect: [{ kind: 'gameState', path: 'score', op: 'eq', value: 1.5 }],
};

test('short forms, long forms, JSON, inline data and written YAML all give one routine', async (t) => {
  const cwd = project(t, {
    'routines/short.yaml': SHORT,
    'routines/windows.YML': `\ufeff# Saved by Notepad\n---\n${SHORT}`.replaceAll('\n', '\r\n'),
    'routines/long.json': `\ufeff// A comment\n${JSON.stringify(LONG, null, '\t').replace(/\n}$/, ',\n}')}`,
    'routines/old-mac.yaml': SHORT.replaceAll('\n', '\r'),
    'routines/written.yaml': routineToYaml(LONG),
  });
  const inline = await inlineRoutine({ cwd, name: 'inline', body: LONG });
  t.like(played(inline), { steps: LONG.steps, expect: [{ predicate: LONG.expect[0] }] });
  const { routines, invalid } = await selectRoutines({ cwd });
  t.deepEqual(invalid, []);
  t.is(routines.length, 5);
  for (const routine of routines) t.deepEqual(played(routine), played(inline), routine.name);
  t.regex(routineToYaml(LONG), /^steps:\n {2}- key: ArrowLeft\n[\s\S]*- wait: 30f\n[\s\S]*until:\n {2}- S\.x === 1\n/);
  t.deepEqual(
    played(
      await inlineRoutine({ cwd, name: 'again', body: { ...LONG, ...parse(routineToYaml({ steps: inline.steps })) } }),
    ),
    played(inline),
  );
});

test('steps and checks know their lines, and have labels', async (t) => {
  const { steps, fail, expect } = await load(t, SHORT);
  t.deepEqual(steps[2].span, { file: 'routines/a.yaml', line: 4, column: 5, endLine: 6, endColumn: 15 });
  t.like(steps[3].steps[1].span, { line: 7, column: 48 });
  t.is(expect[0].span.line, 12);
  t.deepEqual(steps.map(describeStep), [
    'key ArrowLeft',
    'keys KeyA+Digit7',
    'wait 1100 ms',
    'repeat 2',
    'waitUntil Boss is gone',
  ]);
  t.is(describePredicate(fail[0].predicate), 'any of (at least 2 new errors, a sound)');
});

test('anchors and merge keys are followed', async (t) => {
  const { steps } = await load(t, 'steps:\n  - key: &run { code: d, frames: 9 }\n  - key: { <<: *run, code: a }\n');
  t.like(steps, [
    { code: 'KeyD', frames: 9 },
    { code: 'KeyA', frames: 9 },
  ]);
});

test('arguments are typed, go into fields, and never into expressions', async (t) => {
  const text = `params: { n: number, who: { type: string, default: 007 }, hard: { type: boolean, default: false } }
cases: [{ n: 1 }, { n: 2, who: "{n} $&" }]
seed: "{n}"
steps: [{ wait: "{n}f" }, { tap: { x: { js: "'{who}'.length" }, y: "{n}" } }]
expect: [{ text: "Hi {who}" }, "'{who}' === $args.who", { log: "/a{2}/" }, { text: "{n}" }]
`;
  const { all } = await load(t, text, { args: { hard: 'true' } });
  t.deepEqual(
    all.map((run) => run.case),
    ['n=1,hard=true', 'n=2,who={n} $&,hard=true'],
  );
  t.deepEqual(all[0].args, { n: 1, who: '007', hard: true });
  t.like(all[1], { settings: { seed: 2 }, steps: [{ frames: 2 }, { x: { js: "'{who}'.length" }, y: 2 }] });
  t.like(
    all[1].expect.map(({ predicate }) => predicate),
    [{ value: 'Hi {n} $&' }, { js: "'{who}' === $args.who" }, { match: '/a{2}/' }, { value: '2' }],
  );

  const { cwd } = all[0];
  const { invalid } = await selectRoutines({ cwd, args: { n: '' } });
  t.regex(invalid[0].error.message, /"n" must be a number/);
  await t.throwsAsync(selectRoutines({ cwd, args: { woh: 'x' } }), { code: 'usage', message: /Did you mean .*who/ });
});

test('a called routine is loaded with its arguments, and its bytes are among the sources', async (t) => {
  const part = 'params: { code: string }\nsteps: [{ wait: 1f }]\nexpect: { text: "{code}" }\n';
  const files = { 'routines/parts/enter.yaml': part };
  const steps =
    'steps:\n  - run: { routine: enter, args: { code: 007 } }\n  - run: { routine: parts/enter.yaml, args: { code: b } }\n';
  const routine = await load(t, steps, {}, files);
  t.deepEqual(
    routine.steps.map(({ script }) => script.expect[0].predicate.value),
    ['007', 'b'],
  );
  t.is(routine.sources['routines/parts/enter.yaml'], createHash('sha256').update(part).digest('hex'));
  t.deepEqual(Object.keys(routine.sources), ['harness.yaml', 'routines/a.yaml', 'routines/parts/enter.yaml']);
  t.false(isMacro(routine));
  t.deepEqual(namesOf(await selectRoutines({ cwd: routine.cwd })), ['a']);
  const alone = await selectRoutines({ cwd: routine.cwd, names: ['enter'] });
  t.regex(alone.invalid[0].error.message, /needs the argument "code"\. Pass --arg code=/);
});

test('routines are found by name, path, folder, glob and tag', async (t) => {
  const cwd = project(t, {
    'routines/deep/my café.yaml': 'tags: fast\nuntil: { frames: 1 }',
    'design/tests/top.yaml': 'name: renamed\nuntil: { frames: 1 }',
    'design/tests/routines/menu.json': '{ "scope": "menu.scene", "until": { "frames": 1 } }',
    'design/tests/reports/run.json': '{}',
    'routines/needy.yaml': 'params: { n: number }\nuntil: { frames: "{n}" }',
    'routines/broken.yaml': 'steps: [',
    'other/Harness.YML': 'seed: 9',
    'other/routines/far.yaml': 'until: { frames: 1 }',
  });
  const select = (options) => selectRoutines({ cwd, ...options });
  const all = await select({});
  t.deepEqual(namesOf(all), ['menu', 'renamed', 'my café']);
  t.deepEqual(
    all.invalid.map(({ name }) => name),
    ['broken', 'needy'],
  );
  t.deepEqual(namesOf(await select({ names: ['renamed', 'routines\\deep', 'design/**/m*.json', 'menu'] })), [
    'renamed',
    'my café',
    'menu',
  ]);
  t.deepEqual(namesOf(await select({ tags: ['fast', 'menu.scene'] })), ['menu', 'my café']);
  t.deepEqual(namesOf(await select({ cwd: path.join(cwd, 'design'), names: ['menu'] })), ['menu']);
  const [far] = (await select({ names: ['other/routines/far.yaml'] })).routines;
  t.like(far, { root: path.join(cwd, 'other'), file: 'routines/far.yaml', settings: { seed: 9, offline: false } });
  await t.throwsAsync(select({ names: ['meun'] }), { code: 'usage', message: /Did you mean menu\?/ });
  await t.throwsAsync(select({ names: ['menu'], tags: ['slow'] }), { code: 'usage' });
  await t.throwsAsync(selectRoutines({ cwd: project(t) }), { code: 'usage', message: /no routine/ });
});

test('two routines of one name are an error, except by path', async (t) => {
  const cwd = project(t, { 'routines/a.yaml': 'until: x', 'routines/b.yaml': 'name: a\nuntil: x' });
  await t.throwsAsync(selectRoutines({ cwd, names: ['a'] }), { message: /routines\/a\.yaml and routines\/b\.yaml/ });
  t.is((await selectRoutines({ cwd })).invalid.length, 2);
  t.deepEqual(namesOf(await selectRoutines({ cwd, names: ['routines/b.yaml'] })), ['a']);
});

test('a flag beats the routine, which beats the project, each with its own paths', async (t) => {
  const settings =
    'game: web\nseed: 2\nfps: 30\nviewport: 800x600\nprobes: probe.ts\nrefs: { a: "1" }\nignoreErrors: old\n';
  const own = `game: ../levels/two.html?x=1\nseed: 3\ndevice: pixel 5\nrefs: { b: await 2 }\nignoreErrors: []
storage: { v: 1.10, on: true, save: { level: 3 } }\nepoch: 2030-05-06T07:08:09\ntimezone: europe/paris\n`;
  const files = { 'harness.yaml': settings };
  const { settings: merged, cwd } = await load(t, own, { overrides: { seed: 4, draw: undefined } }, files);
  t.like(merged, {
    seed: 4,
    fps: 30,
    draw: 'observed',
    timezone: 'Europe/Paris',
    epoch: Date.UTC(2030, 4, 6, 7, 8, 9),
  });
  t.deepEqual(merged.game, { kind: 'folder', root: path.join(cwd, 'levels'), entry: 'two.html?x=1' });
  t.like(merged.viewport, { width: 393, touch: true });
  t.deepEqual([merged.refs, merged.ignoreErrors], [{ a: '1', b: 'await 2' }, []]);
  t.deepEqual(merged.storage, { v: '1.10', on: 'true', save: '{"level":3}' });
  t.deepEqual(merged.probes, [path.join(cwd, 'probe.ts')]);

  const below = path.join(cwd, 'routines');
  const gameOf = async (game) => (await loadProject(below, { game })).settings.game;
  t.deepEqual(await gameOf(undefined), { kind: 'folder', root: path.join(cwd, 'web'), entry: 'index.html' });
  t.like(await gameOf({ root: 'dist', build: 'make', sources: 'src' }), {
    kind: 'build',
    sources: [path.join(below, 'src')],
    cwd: below,
  });
  t.like(await gameOf({ command: 'vite', url: 'http://localhost:{port}' }), { kind: 'server' });
  t.like(await gameOf('http://127.0.0.1:1/a.html'), { kind: 'url' });
  t.deepEqual(await gameOf({ attach: 'http://127.0.0.1:1', nonce: 12 }), {
    kind: 'attach',
    endpoint: 'http://127.0.0.1:1',
    nonce: '12',
  });
  await t.throwsAsync(gameOf({ command: 'vite' }), { code: 'usage', message: /\{command, url\}/ });
});
