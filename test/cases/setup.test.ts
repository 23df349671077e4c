import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { setup } from '../../harness/operations/setup.ts';
import { VERSION } from '../../harness/support/package.ts';
import test from '../ava.ts';
import { harness, project, writeFiles } from '../project.ts';

const read = (cwd, file) => readFileSync(path.join(cwd, file), 'utf8');
const pinned = ({ args }) => args.includes(`game-harness@${VERSION}`) && args.includes('mcp');

test('each client gets the pinned server in the file that it reads', async (t) => {
  const cwd = project(t);
  for (const client of ['claude', 'codex', 'cursor', 'vscode']) await setup({ cwd, client });
  t.true(pinned(JSON.parse(read(cwd, '.mcp.json')).mcpServers['game-harness']));
  t.true(pinned(JSON.parse(read(cwd, '.cursor/mcp.json')).mcpServers['game-harness']));
  t.true(pinned(JSON.parse(read(cwd, '.vscode/mcp.json')).servers['game-harness']));
  t.true(pinned(parseToml(read(cwd, '.codex/config.toml')).mcp_servers['game-harness']));

  const home = project(t);
  const { stdout } = await harness(cwd, ['setup', 'windsurf'], { HOME: home, USERPROFILE: home });
  const file = path.join('.codeium', 'windsurf', 'mcp_config.json');
  t.true(stdout.includes(path.join(home, file)));
  t.deepEqual(JSON.parse(read(home, file)).mcpServers['game-harness'].args.slice(-2), ['--project', cwd]);

  writeFiles(cwd, { 'node_modules/game-harness/dist/cli.js': '' });
  const { snippet } = await setup({ cwd, client: 'windsurf', print: true });
  t.is(JSON.parse(snippet).mcpServers['game-harness'].args[0], `${cwd}/node_modules/game-harness/dist/cli.js`);
  await t.throwsAsync(setup({ cwd, client: 'cursr' }), { code: 'usage', message: /Did you mean cursor/ });
});

test('other servers, comments, line ends and our own env stay', async (t) => {
  const json = '{\r\n\t// mine\r\n\t"servers": {\r\n\t\t"other": { "command": "x" }, // note\r\n\t},\r\n}\r\n';
  const toml = `# mine\nmodel = "m"\n\n[mcp_servers."game-harness"] # ours\ncommand = 'old'\nargs = [\n  "game-harness@0.0.1", # ]\n]\nenv = { A = "1" }\n\n[mcp_servers.other]\ncommand = "x"\n`;
  const cwd = project(t, { '.vscode/mcp.json': `\ufeff${json}`, '.codex/config.toml': toml });
  for (const client of ['vscode', 'codex']) {
    t.like(await setup({ cwd, client }), { changes: [{ change: 'updated' }] });
    t.like(await setup({ cwd, client }), { changes: [{ change: 'unchanged' }] });
  }
  const merged = read(cwd, '.vscode/mcp.json');
  t.regex(merged, /\/\/ mine[\s\S]*\/\/ note/);
  t.notRegex(merged, /[^\r]\n/);
  t.like(parseJson(merged).servers, { other: { command: 'x' }, 'game-harness': { type: 'stdio' } });
  const edited = read(cwd, '.codex/config.toml');
  t.regex(edited, /# mine[\s\S]*# ours/);
  t.like(parseToml(edited), {
    model: 'm',
    mcp_servers: { other: { command: 'x' }, 'game-harness': { env: { A: '1' } } },
  });
  t.true(pinned(parseToml(edited).mcp_servers['game-harness']));
});

test('a file that cannot be parsed or safely edited is left as it is', async (t) => {
  const cwd = project(t);
  const files = [
    ['claude', '.mcp.json', '{ "mcpServers": { '],
    ['claude', '.mcp.json', '{ "mcpServers": [] }'],
    ['claude', '.mcp.json', '{ "mcpServers": {}, "mcpServers": {} }'],
    ['claude', '.mcp.json', Buffer.from('{ "a": "é" }', 'latin1')],
    ['codex', '.codex/config.toml', 'model = '],
    ['codex', '.codex/config.toml', 'mcp_servers = { other = { command = "x" } }\n'],
  ];
  for (const [client, file, content] of files) {
    writeFiles(cwd, { [file]: content });
    await t.throwsAsync(setup({ cwd, client }), { code: 'usage', message: /was left as it is/ });
    t.deepEqual(readFileSync(path.join(cwd, file)), Buffer.from(content));
  }
});

test('--print writes nothing, and --skill never replaces a skill', async (t) => {
  const cwd = project(t, { '.claude/skills/game-harness/SKILL.md': 'mine' });
  const { json } = await harness(cwd, ['setup', 'cursor', '--print', '--skill']);
  t.true(pinned(json.mcpServers['game-harness']));
  t.false(existsSync(path.join(cwd, '.cursor')) || existsSync(path.join(cwd, '.agents')));

  t.regex((await harness(cwd, ['setup', 'claude', '--skill'])).stdout, /Wrote \.mcp\.json\nKept the existing \.claude/);
  t.is(read(cwd, '.claude/skills/game-harness/SKILL.md'), 'mine');
  await setup({ cwd, client: 'codex', skill: true });
  t.regex(read(cwd, '.agents/skills/game-harness/SKILL.md'), /^---\nname: game-harness\n/);
});
