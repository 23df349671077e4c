import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import test from '../ava.ts';
import { project, repo } from '../project.ts';

const SPEC = `import { expect, test } from 'game-harness/playwright';

test('passes', async ({ harness }) => {
  const { result } = await harness.run('count', { args: { times: 2 } });
  expect(result.game.snapshot).toEqual({ keys: 2 });
});

test('fails', async ({ harness }) => {
  await harness.run({ steps: [{ key: 'a' }], expect: '$state.keys === 5' });
});

test('leaves the verdict to the test', async ({ harness }) => {
  const { ok, runs } = await harness.attempt({ expect: '$state.keys === 5' });
  expect([ok, runs[0].result.outcome.kind]).toEqual([false, 'expect']);
});

test('times out', async ({ harness }) => {
  test.setTimeout(500);
  await harness.run({ steps: [{ wait: '9000000f' }], expect: '$state.keys === 0' });
});
`;

test('the fixture runs routines under Playwright Test, and attaches their pictures', async (t) => {
  const dir = project(t, {
    'harness.yaml': 'offline: true\nviewport: 120x80\n',
    'index.html': `<script>
      const s = { keys: 0 };
      window.__GAME_DEBUG__ = { snapshot: () => s };
      onkeydown = () => s.keys++;
    </script>`,
    'routines/count.yaml': `params: { times: number }
steps: [{ repeat: { times: "{times}", steps: [{ key: a }] } }, { screenshot: pressed }]
expect: $state.keys === $args.times`,
    // With no "type": "module", as most existing suites are.
    'package.json': '{}',
    'playwright.config.ts': "export default { testDir: 'e2e', workers: 1, reporter: 'json' };",
    'e2e/game.spec.ts': SPEC,
  });
  // A copy, as an install makes: Playwright compiles whatever is not under node_modules.
  const installed = path.join(dir, 'node_modules/game-harness');
  for (const name of ['package.json', 'dist'])
    cpSync(path.join(repo, name), path.join(installed, name), { recursive: true });
  symlinkSync(path.join(repo, 'node_modules'), path.join(installed, 'node_modules'), 'junction');

  const cli = path.join(repo, 'node_modules/@playwright/test/cli.js');
  const output = await new Promise((resolve) => {
    execFile(process.execPath, [cli, 'test'], { cwd: dir }, (_error, stdout) => resolve(stdout));
  });
  const { suites, errors } = JSON.parse(output);
  t.deepEqual(errors, []);
  const [passes, fails, attempt, timesOut] = suites[0].specs.map((spec) => spec.tests[0].results[0]);

  t.is(passes.status, 'passed', JSON.stringify(passes.errors));
  t.deepEqual(
    passes.attachments.map(({ name }) => name),
    ['count pressed', 'count final', 'count report'],
  );
  t.is(readFileSync(passes.attachments[0].path).toString('latin1', 1, 4), 'PNG');

  t.is(fails.status, 'failed');
  t.regex(fails.error.message, /FAIL fails: expect \$state\.keys === 5: \$state\.keys is 1/);
  t.regex(fails.error.stack, /game\.spec\.ts:9:/);
  t.true(fails.attachments.some(({ name }) => name === 'fails final'));

  t.is(attempt.status, 'passed');
  t.is(timesOut.status, 'timedOut');
});
