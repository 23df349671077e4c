import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { describeExit, spawnOwned } from '../../harness/support/process.ts';
import test from '../ava.ts';
import { repo } from '../project.ts';
import { eventually } from '../wait.ts';

// A shell's grandchild that ignores polite requests. It is alive for as long as its port answers.
const stubborn = `process.on('SIGTERM', () => {}); const s = net.createServer().listen(0, '127.0.0.1', () => console.log(s.address().port))`;
const parent = `process.on('SIGTERM', () => {}); child_process.spawn(process.execPath, ['-e', ${JSON.stringify(stubborn)}], { stdio: 'inherit' })`;

const refuses = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(!socket.destroy())).on('error', () => resolve(true));
  });

test('stop ends a whole group that ignores the polite request', async (t) => {
  const owned = spawnOwned(process.execPath, ['-e', parent]);
  const port = Number.parseInt(await eventually(owned.output), 10);
  t.false(await refuses(port));
  await owned.stop(50);
  t.is(describeExit(await owned.exited), 'was ended by SIGKILL');
  t.true(await eventually(() => refuses(port)));
});

test('a missing program is an exit, and output is a bounded tail', async (t) => {
  t.regex(describeExit(await spawnOwned('no-such-program-here', []).exited), /could not be started.*ENOENT/);
  const loud = spawnOwned(process.execPath, ['-e', `process.stdout.write('x'.repeat(1e6) + 'end')`]);
  t.is(describeExit(await loud.exited), 'exited with code 0');
  t.true(loud.output().endsWith('end') && loud.output().length < 1e5);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL']) {
  test(`nothing outlives an owner that dies of ${signal}`, async (t) => {
    const owner = `
      const { ownedTempDir, spawnOwned } = await import('./harness/support/process.ts');
      const folder = await ownedTempDir();
      const { child } = spawnOwned(process.execPath, ['-e', ${JSON.stringify(parent)}]);
      child.stdout.once('data', (port) => console.log(JSON.stringify([parseInt(port), folder.path])));`;
    const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', owner], { cwd: repo });
    const [port, folder] = JSON.parse(await once(child.stdout, 'data'));
    t.true(existsSync(folder));
    child.kill(signal);
    t.deepEqual(await once(child, 'exit'), [null, signal]);
    t.true(await eventually(async () => !existsSync(folder) && (await refuses(port))));
  });
}
