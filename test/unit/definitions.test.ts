// What follows from the definitions of steps and predicates: examples, JSON Schemas and reference pages.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { parse } from 'yaml';
import { PREDICATES } from '../../harness/predicates/index.ts';
import { inlineRoutine } from '../../harness/routine/index.ts';
import { STEPS } from '../../harness/steps/index.ts';
import test from '../ava.ts';
import { project, repo } from '../project.ts';
import { referencePages } from '../reference.ts';

const read = (file) => readFileSync(path.join(repo, file), 'utf8');
const ajv = new Ajv({ strictTypes: false, validateFormats: false, inlineRefs: false, code: { optimize: false } });
const isRoutine = ajv.compile(JSON.parse(read('dist/schemas/routine.json')));
const isSettings = ajv.compile(JSON.parse(read('dist/schemas/settings.json')));

test('every example is of its own kind, and valid in short and long form', async (t) => {
  const cwd = project(t, { 'routines/buy.yaml': 'params: { item: string }' });
  const body = {
    steps: STEPS.map(({ example }) => parse(example)),
    expect: Object.values(PREDICATES).map(({ example }) => parse(example)),
  };
  const { steps, expect } = await inlineRoutine({ cwd, name: 'examples', body });
  t.deepEqual(
    steps.map(({ type }) => type),
    STEPS.map(({ type }) => type),
  );
  t.deepEqual(
    expect.map(({ predicate }) => predicate.kind),
    Object.keys(PREDICATES),
  );
  const long = JSON.parse(JSON.stringify(steps, (key, value) => (key === 'script' ? undefined : value)));
  for (const step of [...body.steps, ...long]) t.true(isRoutine({ steps: [step] }), JSON.stringify(step));
  for (const each of [...body.expect, ...expect.map(({ predicate }) => predicate)])
    t.true(isRoutine({ expect: [each] }), JSON.stringify(each));
});

test('no map of a step, a predicate or the settings drops an unknown key', (t) => {
  JSON.parse(read('dist/schemas/routine.json'), (key, schema) => {
    if (schema?.type === 'object' && schema.properties)
      t.is(schema.additionalProperties, false, `${key}: use z.strictObject`);
    return schema;
  });
});

test("the JSON Schemas accept the project's own files, and refuse mistakes", (t) => {
  const files = globSync(['routines/**/*.yaml', 'design/tests/*.yaml'], { cwd: repo });
  t.true(files.includes('routines/combo.yaml'));
  for (const file of files) t.true(isRoutine(parse(read(file))), file);
  t.true(isRoutine(parse('steps: [wait: "{n}f", repeat: {times: "{n}", steps: [key: 7]}, assert: {text: 2048}]')));
  t.true(isSettings(parse(read('harness.yaml'))));
  t.true(isSettings(parse('{game: {root: dist, build: make}, viewport: 800x600, ready: {text: Play}}')));

  const wrong = [
    'stesp: []',
    'steps: [kye: a]',
    'steps: [key]',
    'steps: [wait: soon]',
    'steps: [key: {code: a, frams: 1}]',
    'until: {kind: text, vaule: a}',
    'fps: fast',
  ];
  for (const text of wrong) t.false(isRoutine(parse(text)), text);
  t.false(isSettings({ steps: [] }));
});

test('the reference pages match the definitions', (t) => {
  for (const { file, current, wanted } of referencePages()) {
    t.is(current, wanted, `${file} is out of date, as after adding a step or a predicate. Run: npm run docs`);
  }
});
