// The library as its users import it.
import { readFileSync } from 'node:fs';
import * as library from 'game-harness';
import test from '../ava.ts';
import { harness as command, project, repo } from '../project.ts';
import { eventually } from '../wait.ts';

const { createHarness, HarnessError, run } = library;

const GAME = {
  'harness.yaml': 'offline: true\nviewport: 120x80\n',
  'index.html': `<button id="coin">Coin</button><script>
    const s = { coins: Number(localStorage.coins ?? 0) };
    window.__GAME_DEBUG__ = { snapshot: () => s };
    coin.onclick = () => { localStorage.coins = ++s.coins; };
  </script>`,
  'routines/coin.yaml': 'steps: [{ tap: Coin }]\nexpect: $state.coins === 1',
};

test('a failed run is an answer, and a mistake in the call throws', async (t) => {
  const cwd = project(t, GAME);
  const { ok, runs } = await run({ cwd, routine: { steps: [{ tap: 'Coin' }], expect: '$state.coins === 2' } });
  t.false(ok);
  t.like(runs[0].result, { status: 'fail', game: { changed: { coins: [0, 1] } } });
  await t.throwsAsync(run({ cwd, names: ['coins'] }), { instanceOf: HarnessError, code: 'usage', message: /coin\b/ });
});

test('one browser serves many calls, and each still starts clean', async (t) => {
  const cwd = project(t, GAME);
  const browsers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'ProcessWrap').length;
  const harness = createHarness({ cwd });
  t.teardown(() => harness.close());
  // The browser of the test before may still be going.
  await eventually(() => browsers() === 0);

  t.true((await harness.run({ names: ['coin'] })).ok);
  t.is(browsers(), 1);
  const [again, nodes] = await Promise.all([harness.run({ names: ['coin'] }), harness.tree({ find: ['coin'] })]);
  t.true(again.ok);
  t.like(nodes.nodes, [{ text: 'Coin' }]);
  t.true((await harness.smoke({ frames: 2 })).ok);
  const packaged = await harness.verifyPackaged({ artifact: 'index.html', names: ['coin'], watchMs: 1 });
  t.like(packaged, { ok: true, runs: { length: 2 } });
  t.is(browsers(), 1);

  await harness.close();
  await t.throwsAsync(harness.run(), { code: 'usage' });
});

test('every command has its operation, and the manual names each', async (t) => {
  const { stdout } = await command(repo, ['--help']);
  const commands = [...stdout.split('Commands:')[1].matchAll(/^ {2}([a-z][\w:-]*)/gm)].map(([, name]) => name);
  const manual = readFileSync(`${repo}/design/docs/library.md`, 'utf8');
  t.true(commands.length > 10);
  for (const name of commands.filter((each) => each !== 'help' && each !== 'mcp')) {
    const operation = name.replace(/[:-](\w)/g, (_, letter) => letter.toUpperCase());
    t.true(Object.keys(library).includes(operation), operation);
    t.true(manual.includes(`\`${operation}\``), `${operation} is in the manual`);
  }
});
