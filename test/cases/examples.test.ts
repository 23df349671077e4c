// The routines of routines/, as they stand. Those of the engines and of the bot have tests of their own.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from '../ava.ts';
import { harness, project, repo } from '../project.ts';

const TESTED_ELSEWHERE = /^(engines|combo-bot)\b/;
const examples = readdirSync(path.join(repo, 'routines'), { recursive: true })
  .filter((file) => file.endsWith('.yaml') && !TESTED_ELSEWHERE.test(file))
  .map((file) => path.join('routines', file));

async function run(t, args) {
  const { exit, json, text } = await harness(repo, ['run', ...args, '--json', '--workers', '1', '--out', project(t)]);
  t.is(exit, 0, text);
  return json.runs.map(({ result }) => result);
}

test('every example passes, needs its input, and ends the same on a second run of the games from npm', async (t) => {
  const first = await run(t, [...examples, '--control']);
  t.is(first.length, examples.length);
  for (const { verdict, control, determinism } of first) {
    t.deepEqual([control.status, determinism.leaks], ['fail', []], verdict);
  }

  const second = await run(t, ['--tag', 'npm']);
  t.deepEqual(second.map(({ routine }) => routine.name).sort(), ['merge-tiles', 'platformer']);
  for (const again of second) {
    const before = first.find(({ routine }) => routine.name === again.routine.name);
    const picture = ({ screenshots }) => readFileSync(screenshots.at(-1).path);
    t.deepEqual(again.game, before.game);
    t.true(picture(again).equals(picture(before)), `the pictures of ${again.routine.name} are the same`);
  }
});
