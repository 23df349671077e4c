import { createHash } from 'node:crypto';
import test from '../ava.ts';
import { harness, project } from '../project.ts';

const GAME = {
  'harness.yaml': 'game: web\n',
  'web/index.html': '<script src="game.js"></script>',
  'web/game.js': '\ufefflet score = 0;\r\n',
  'web/.env': 'hidden',
  'web/node_modules/engine/index.js': '',
  'routines/score.yaml': 'description: It scores.\ntags: fast\nuntil: score > 0\n',
  'routines/pause.yaml': 'params: { ms: number }\nsteps: [{ wait: "{ms}" }]\n',
};

test("check passes valid routines, and lists the hashes of the game's raw bytes", async (t) => {
  const cwd = project(t, GAME);
  t.like(await harness(cwd, ['check']), { exit: 0, text: 'OK 2 routines and the settings\n' });
  const { files } = (await harness(cwd, ['check', '--json'])).json;
  t.deepEqual(
    files.map(({ file }) => file),
    ['harness.yaml', 'routines/pause.yaml', 'routines/score.yaml', 'web/game.js', 'web/index.html'],
  );
  t.is(files[3].sha256, createHash('sha256').update(GAME['web/game.js']).digest('hex'));
  t.like(await harness(cwd, ['check', 'pause', '--arg', 'ms=-1']), { exit: 2 });
  t.like(await harness(cwd, ['check', 'absent']), { exit: 2 });
});

test('check tells what is wrong in the settings and in every routine, once', async (t) => {
  const cwd = project(t, {
    'harness.yaml': 'ofline: true\n',
    'routines/a.yaml': 'steps:\n  - run: b\n',
    'routines/b.yaml': 'steps:\n  - kye: Space\n',
    'routines/c.yaml': 'game: gone\nuntil: won\n',
  });
  const { exit, stderr } = await harness(cwd, ['check']);
  t.is(exit, 2);
  t.regex(
    stderr,
    /gone\/index\.html does not exist[\s\S]*harness\.yaml:1:1.*offline[\s\S]*b\.yaml:2:5.*key[\s\S]*2 problems/,
  );
  const { json } = await harness(cwd, ['check', '--json']);
  t.like(json, { ok: false, error: 'invalid_routine', routines: [{ ok: false }, { ok: false }, { ok: true }] });
  t.deepEqual(
    json.diagnostics.map(({ span }) => span.file),
    ['harness.yaml', 'routines/b.yaml'],
  );
});

test('list gives a line for each routine', async (t) => {
  const cwd = project(t, GAME);
  const lines = [
    'pause  routines/pause.yaml  (ms: number, macro)',
    'score  routines/score.yaml  It scores. (#fast)',
    '',
  ];
  t.like(await harness(cwd, ['list']), { exit: 0, stdout: lines.join('\n') });
  t.deepEqual(
    (await harness(cwd, ['list', '--tag', 'fast', '--json'])).json.routines.map(({ name }) => name),
    ['score'],
  );
});
