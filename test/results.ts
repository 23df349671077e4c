// What the tests of suites and reporters share.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { repo } from './project.ts';

/** A game of a few lines: `S.x` grows while ArrowRight is held, Space throws, and KeyH hangs. */
export const walker = {
  'harness.yaml': 'offline: true\nviewport: 160x100\nstate: S\n',
  'index.html': '<!doctype html><canvas id="c" width="140" height="80"></canvas><script src="game.js"></script>',
  'game.js': `const S = { x: 0 };
const held = new Set();
onkeydown = (event) => held.add(event.code);
onkeyup = (event) => held.delete(event.code);
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  if (held.has('ArrowRight')) S.x += 2;
  if (held.has('Space')) null.jump();
  while (held.has('KeyH'));
  c.getContext('2d').clearRect(0, 0, 140, 80);
  c.getContext('2d').fillRect(S.x, 30, 10, 10);
});
`,
};

export const walks = 'steps:\n  - key: { code: ArrowRight, frames: 10 }\nexpect: S.x === 20\n';
export const fallsShort = 'steps:\n  - key: { code: ArrowRight, frames: 10 }\n  - assert: S.x === 99\nwatch: [S.x]\n';

export const statuses = ({ runs }) =>
  Object.fromEntries(runs.map(({ result }) => [result.routine.name, result.status]));

// The published schema lets later versions add fields. Here a field that it does not know is a fault.
const closed = (_key, value) =>
  value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value;
const schema = JSON.parse(readFileSync(path.join(repo, 'dist/schemas/report.json'), 'utf8'), closed);
const validate = new Ajv({ strict: false }).compile(schema);

export function schemaErrors(report) {
  return validate(JSON.parse(JSON.stringify(report))) ? [] : validate.errors;
}
