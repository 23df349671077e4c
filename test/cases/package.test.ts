// The package as users get it: packed from a copy of the sources, and put where it finds only its own dependencies.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import test from '../ava.ts';
import { project, repo } from '../project.ts';

const SOURCES = ['harness', 'probes', 'reporters', 'build.js', 'pack.js', 'package.json', 'tsconfig.json', 'LICENSE'];

const CONSUMER = `import { type BotPolicy, type RunReport, run, verifyPackaged } from 'game-harness';
const { runs } = await run({ names: ['a'], workers: 1 });
export const first: RunReport | undefined = runs[0];
export type Policy = BotPolicy;
// @ts-expect-error: it needs an artifact.
await verifyPackaged({});
`;

test('the packed package runs, serves MCP and has types, with nothing but its dependencies', (t) => {
  const modules = realpathSync(path.join(repo, 'node_modules'));
  const source = project(t);
  for (const name of SOURCES) cpSync(path.join(repo, name), path.join(source, name), { recursive: true });
  symlinkSync(modules, path.join(source, 'node_modules'), 'junction');
  const [{ filename, files }] = JSON.parse(execFileSync('npm pack --json', { cwd: source, shell: true }));

  const names = files.map((file) => file.path);
  const wanted =
    /^(LICENSE|package\.json|dist\/(chunks\/.*\.js|[\w-]+\.(js|css|txt)|schemas\/.*\.json|types\/.*\/index\.d\.ts))$/;
  t.deepEqual(
    names.filter((name) => !wanted.test(name)),
    [],
  );

  const game = project(t, {
    'index.html': '<canvas id="c"></canvas><script>c.getContext("2d").fillRect(9, 9, 50, 50)</script>',
    'package.json': '{ "type": "module" }',
    'use.ts': CONSUMER,
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext", "noEmit": true, "types": [] } }',
  });
  const installed = path.join(game, 'node_modules/game-harness');
  mkdirSync(installed, { recursive: true });
  execFileSync('tar', ['-xf', path.join(source, filename), '--strip-components=1'], { cwd: installed });
  const { dependencies, bin } = JSON.parse(readFileSync(path.join(installed, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    mkdirSync(path.dirname(path.join(game, 'node_modules', name)), { recursive: true });
    symlinkSync(path.join(modules, name), path.join(game, 'node_modules', name), 'junction');
  }
  const node = (args, input = '') => execFileSync(process.execPath, args, { cwd: game, input, encoding: 'utf8' });
  const cli = path.join(installed, bin.harness);

  node([cli, 'init']);
  t.true(JSON.parse(node([cli, 'run', '--json'])).ok);
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const answer = node(
    [cli, 'mcp'],
    `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params: hello })}\n`,
  );
  t.is(JSON.parse(answer).result.serverInfo.name, 'game-harness');
  t.is(node([path.join(modules, 'typescript/bin/tsc')]), '');
  for (const schema of ['routine', 'settings', 'report']) {
    t.regex(node(['-p', `require('game-harness/schemas/${schema}.json').$schema`]), /json-schema\.org/);
  }
  t.regex(
    readFileSync(path.join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8'),
    /puppeteer-core .*\s+Apache License/,
  );
});
