import fc from 'fast-check';
import { check } from '../../harness/operations/check.ts';
import { PREDICATES } from '../../harness/predicates/index.ts';
import { inlineRoutine, selectRoutines } from '../../harness/routine/index.ts';
import { SETTING_KEYS } from '../../harness/routine/settings/fields.ts';
import { STEPS } from '../../harness/steps/index.ts';
import test from '../ava.ts';
import { harness, project, writeFiles } from '../project.ts';

async function errorOf(cwd, content, file = 'routines/a.yaml') {
  writeFiles(cwd, { [file]: content });
  return (await selectRoutines({ cwd, names: [file] })).invalid[0]?.error;
}

const step = (text) => `steps:\n  - ${text}\n`;
const expect = (text) => `expect:\n  - ${text}\n`;

const MISTAKES = [
  ['', /is empty/],
  ['- wait: 1s', /goes under "steps:"/],
  ['maxframes: 3', /Did you mean maxFrames/],
  ['stesp: []', /:1:1: .*Did you mean steps/],
  ['until:', /:1:\d+: A predicate belongs here/],
  ['until: a\nuntil: b', /:2:1: "until" is given twice/],
  ['until: a\n---\nuntil: b', /second YAML document/],
  ['steps:\n\t- wait: 1', /:2:1: This is not valid YAML: Tabs/],
  [Buffer.from('description: café', 'latin1'), /UTF-8/],
  ['until:\u00a0won', /:1:7: .*no-break space/],
  [step('kye: Space'), /:2:5: There is no step "kye"\. Did you mean key/],
  [step('key: ArowRight'), /:2:10: .*Did you mean ArrowRight/],
  [step('key: "!"'), /names no key/],
  [step('key: { code: a, frams: 3 }'), /Did you mean frames/],
  [step('key: { code: a, frames: 3, ms: 5 }'), /frames or ms, not both/],
  [step('key: a\n    frames: 3'), /:3:5: .*Its fields go inside/],
  [step('key: a\n    wait: 3'), /make it the next step/],
  [step('wait: soon'), /not a duration/],
  [step('wait: 1.5f'), /whole number/],
  [step('wait'), /needs a duration/],
  [step('tap: { x: 5 }'), /both x and y/],
  [step('tap: #play'), /comment.*Quote it: "#play"/],
  [step('tap: Level #3'), /comment.*Quote it: "Level #3"/],
  [step('tap: {who}'), /\{who\} as a map.*quotes/],
  [step('tap: [Play]'), /not a list.*quote/],
  [step('tap: *Play'), /alias.*quotes/],
  [step('tap: &Play now'), /anchor.*quotes/],
  [step('run: a'), /a would run itself/],
  [step('run: absent'), /no routine "absent"/],
  [step('eval: "if ("'), /not valid JavaScript/],
  [`params: { who: string }\n${step('tap: "{woh}"')}`, /\{woh\} is not one of the params\. Did you mean who/],
  ['params: { n: { type: number, default: many } }', /"n" must be a number/],
  ['params: { n: number }\ncases: [{ m: 1 }]', /has no param "m"/],
  ['cases: []', /nothing would run/],
  [expect('!boss.alive && won'), /:2:\d+: .*tag.*quotes/],
  [expect('!!won'), /tag.*quotes/],
  [expect('won ? 1 : 0'), /quotes/],
  [expect("'a' === b"), /quotes/],
  [expect('{ text: Hello, world }'), /"world" as a key.*quotes/],
  [expect('a === 1\n    - b === 2'), /Line them up/],
  ['expect: [Math.max(a, b) > 3]', /ends it at the ",".*quote/],
  [expect("document.querySelector('p #score')"), /ends it at the "#".*quote/],
  [step('waitUntil: { text: Go, maxFrames: 9 }'), /write \{ predicate: /],
  [expect('score = 60'), /assigns/],
  [expect(`'{"text": "Won"}'`), /always true/],
  [expect(`'["won", "lives > 0"]'`), /always true/],
  [expect('/Game over/i'), /always true/],
  [expect('0 < hero.x <= 10'), /a < b && b < c/],
  [expect('a === 1, b === 2'), /last comma/],
  [expect('a) + (b'), /not valid JavaScript/],
  [expect('await won'), /not valid JavaScript/],
  [expect('true'), /A predicate belongs here/],
  [expect('all: []'), /at least one/],
  [expect('text: ""'), /must not be empty/],
  [expect('log: /(/'), /not a valid pattern/],
  [expect('constructor: x'), /no predicate "constructor"/],
  [expect('{ kind: gameState, path: a, op: gt, value: "5" }'), /needs a number/],
  [expect('{ kind: gameState, path: a, op: eq }'), /needs "value"/],
  [expect('pixel: { x: 1, y: 1, color: #fff\n    }'), /Quote it/],
  ['game: { root: a, entyr: b }', /:1:18: .*Did you mean entry/],
  ['game: localhost:5173', /http:\/\//],
  ['device: Pixle 5', /Did you mean Pixel 5/],
  ['timezone: Mars/Olympus', /such as Europe\/Paris/],
  ['epoch: 01/02/2025', /must be a date/],
  ['offline: yes', /true or false, not "yes"/],
  ['refs: { my-game: "1" }', /could not use: "my-game"/],
];

test('each mistake is refused with its place and its cause', async (t) => {
  const cwd = project(t);
  for (const [content, says] of MISTAKES) {
    const error = await errorOf(cwd, content);
    t.is(error?.code, 'invalid_routine', String(content));
    t.regex(error?.message ?? '', says, String(content));
  }
  t.regex(
    (await errorOf(cwd, '{\n  "until": "a"\n  "fail": "b"\n}', 'b.json')).message,
    /^b\.json:3:3: .*comma expected/,
  );
  const inline = inlineRoutine({ cwd, name: 'x', body: { steps: ['reload', { key: { code: 5.5 } }] } });
  await t.throwsAsync(inline, { message: /steps\[1\]\.key\.code: .*names no key/ });
});

test("a file's mistakes are told at once, in order, with code frames", async (t) => {
  const { details } = await errorOf(project(t), 'expect: "a ==="\nsteps:\n  - wiat: 1s\nsead: 3\n');
  t.deepEqual(
    details.diagnostics.map(({ span }) => span.line),
    [1, 3, 4],
  );
  t.regex(details.diagnostics[1].codeFrame, /> 3 \| {3}- wiat: 1s\n +\| {5}\^{4}\n/);
});

test('each limit is refused by name, in little memory', async (t) => {
  const nested = (depth, wrap, inner) => Array.from({ length: depth }).reduce(wrap, inner);
  const repeats = (depth, times) =>
    `steps: ${nested(depth, (inner) => `[repeat: {times: ${times}, steps: ${inner}}]`, '[wait: 1f]')}`;
  const chain = (name, length, text) =>
    Array.from({ length }, (_, n) => [
      `parts/${name}${n}.yaml`,
      n === length - 1 ? step('wait: 1f') : text(`${name}${n + 1}.yaml`),
    ]);
  const aliases = Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  const past = {
    bytes: [`note: ${'x'.repeat(2 ** 24)}`, /16 MB/],
    nesting: [repeats(33, 1), /32 deep/],
    brackets: [`steps: ${'['.repeat(50_000)}`, /32 deep/],
    predicates: [`until: ${nested(33, (inner) => `{not: ${inner}}`, 'x')}`, /32 deep/],
    calls: [step('run: ../parts/deep0.yaml'), /32 deep/],
    repeats: [repeats(3, 101), /1,000,000 steps/],
    doubling: [step('run: ../parts/twice0.yaml'), /1,000,000 steps/],
    written: [`steps:\n${'- a\n'.repeat(1_000_001)}`, /1,000,000 steps/],
    aliases: [`a0: &a0 x\n${aliases.join('\n')}`, /million values/],
    frames: [step('wait: 200000s'), /10,000,000 frames/],
    until: ['until: { frames: 10000001 }', /10,000,000 frames/],
    picture: ['viewport: 9000x9000', /64 megapixels/],
  };
  const cwd = project(t, {
    ...Object.fromEntries(Object.entries(past).map(([name, [text]]) => [`routines/${name}.yaml`, text])),
    ...Object.fromEntries(chain('deep', 33, (next) => step(`run: ${next}`))),
    ...Object.fromEntries(chain('twice', 30, (next) => `steps: [run: ${next}, run: ${next}]`)),
    'routines/just-deep.yaml': repeats(32, 1),
    'routines/just-many.yaml': repeats(3, 100),
  });
  const { json } = await harness(cwd, ['list', '--json'], { NODE_OPTIONS: '--max-old-space-size=128' });
  t.is(json.routines.length, 14);
  for (const { name, error } of json.routines) t.regex(error ?? 'valid', past[name]?.[1] ?? /^valid$/, name);
});

test('a large file of junk is refused with its cause, in little memory', async (t) => {
  const junk = {
    brackets: [']'.repeat(400_000), /not valid YAML/],
    commas: [`steps: {${','.repeat(200_000)}`, /not valid YAML/],
    escapes: [`note: "${'\\q'.repeat(200_000)}`, /not valid YAML/],
    quoted: [`note: "${'x'.repeat(8e6)}`, /memory limit/],
    unknown: [`steps:\n${'- kye\n'.repeat(20_000)}`, /no step "kye"/],
  };
  const cwd = project(
    t,
    Object.fromEntries(Object.entries(junk).map(([name, [text]]) => [`routines/${name}.yaml`, text])),
  );
  const { json } = await harness(cwd, ['list', '--json'], { NODE_OPTIONS: '--max-old-space-size=128' });
  t.is(json.routines.length, 5);
  for (const { name, error } of json.routines) t.regex(error, junk[name][1], name);
});

const WORDS = [
  ...STEPS.flatMap(({ type, fields }) => [type, ...Object.keys(fields)]),
  ...Object.entries(PREDICATES).flatMap(([kind, { fields }]) => [kind, ...Object.keys(fields)]),
  ...SETTING_KEYS,
  ...'type kind when why root entry url app build width height default number {n} a __proto__ toString file:///%'.split(
    ' ',
  ),
];
const word = fc.constantFrom(...WORDS);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 4 },
    word,
    fc.jsonValue({ maxDepth: 0 }),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.dictionary(word, tie('data'), { maxKeys: 3 }),
  ),
}));
const topKey = fc.constantFrom(
  ...'steps steps until expect params cases uses watch control name tags'.split(' '),
  ...SETTING_KEYS,
);
const shaped = fc.dictionary(topKey, data, { maxKeys: 4 }).map((value) => JSON.stringify(value));

const SAMPLE = `params: { n: { type: number, default: 2 } }\nseed: "{n}"\nsteps:\n${STEPS.map(({ example }) => `  - ${example}\n`).join('')}expect:\n${Object.values(
  PREDICATES,
)
  .map(({ example }) => `  - ${example}\n`)
  .join('')}`;
const scrap = fc.constantFrom(
  ...'{}[]:,-?#&*!|>\'"%@`\\\n\t\r\0\ufeff',
  '',
  ': ',
  '- ',
  '<<: ',
  '!!set ',
  '!!binary ',
  '&a ',
  '*a ',
  '? ',
  '\n---\n',
  '%YAML 1.1\n---\n',
  '1e999',
);
const edit = fc.tuple(fc.nat(SAMPLE.length), fc.nat(12), scrap);
const damaged = fc
  .array(edit, { minLength: 1, maxLength: 4 })
  .map((edits) => edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), SAMPLE));

test('no routine or settings file gives anything but a report', async (t) => {
  const cwd = project(t);
  const file = fc.constantFrom('routines/a.yaml', 'routines/a.yaml', 'routines/b.json', 'harness.yaml');
  const scraps = fc.array(fc.oneof(scrap, word), { maxLength: 12 }).map((parts) => parts.join(''));
  const reported = fc.asyncProperty(file, fc.oneof(shaped, damaged, scraps), async (name, content) => {
    writeFiles(cwd, { [name]: content });
    const { ok, diagnostics } = await check({ cwd, names: [name], hashes: false });
    return ok === (diagnostics.length === 0) && diagnostics.every(({ span }) => span.line >= 1);
  });
  await t.notThrowsAsync(fc.assert(reported, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 600) }));
});
