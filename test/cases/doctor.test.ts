import test from '../ava.ts';
import { bin, harness, project } from '../project.ts';

async function doctor(t, files, ...args) {
  const cwd = project(t, files);
  const { exit, json } = await harness(cwd, ['doctor', '--json', ...args], { HOME: cwd, USERPROFILE: cwd });
  const found = Object.fromEntries(json.findings.map(({ part, status, detail }) => [part, `${status}: ${detail}`]));
  return { exit, found };
}

const wiring = (...args) => JSON.stringify({ mcpServers: { 'game-harness': { command: process.execPath, args } } });

test('a sound project is reported as working, each part by trying it', async (t) => {
  const { exit, found } = await doctor(t, {
    'index.html': '<p>Hello</p>',
    'routines/hello.yaml': 'expect: { text: Hello }',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the editor's own syntax
    '.cursor/mcp.json': wiring(bin, 'mcp', '--project', '${workspaceFolder}'),
  });
  t.deepEqual(Object.keys(found), ['routines', 'browser', 'WebGL', 'game', 'Cursor']);
  for (const finding of Object.values(found)) t.regex(finding, /^ok: /);
  t.regex(found.Cursor, /answered with \d+ tools/);
  t.is(exit, 0);
});

test('a broken routine, game and wiring are each named', async (t) => {
  const { exit, found } = await doctor(t, {
    'index.html': '<script>missing();</script>',
    'routines/hello.yaml': 'stesp: []',
    '.mcp.json': wiring('-e', 'console.error("no such server")'),
    '.codex/config.toml': 'model = ',
  });
  t.regex(found.routines, /^failed: routines\/hello\.yaml:1/);
  t.regex(found.browser, /^ok/);
  t.regex(found.game, /^failed: .*missing is not defined/);
  t.regex(found['Claude Code'], /^failed: .*did not answer: no such server/);
  t.regex(found.Codex, /^failed: .*config\.toml cannot be read/);
  t.is(exit, 2);
});

test('without a browser, what needs one is not called working', async (t) => {
  const { exit, found } = await doctor(t, { 'index.html': '' }, '--browser', 'absent-browser');
  t.regex(found.browser, /^failed: .*absent-browser/);
  t.regex(`${found.WebGL} ${found.game}`, /^skipped.*skipped/);
  t.is(exit, 2);
});
