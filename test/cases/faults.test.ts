// When the world breaks mid-run, the status is true, the report is whole, and nothing is left behind.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { findBrowser } from '../../harness/browser/find.ts';
import test from '../ava.ts';
import { loop, onKey } from '../pages.ts';
import { bin, harness, project } from '../project.ts';
import { eventually } from '../wait.ts';

const ENDLESS = 'steps: [{ screenshot: started }]\nuntil: { frames: 9000000 }';

/** The processes that have this folder in their command line: a browser's profile is inside it. */
function processesOf(folder) {
  const lines = execFileSync('ps', ['-eww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(folder)).map((line) => ({ pid: Number.parseInt(line, 10), line }));
}

function groupOf({ pid }) {
  const lines = execFileSync('ps', ['-eww', '-o', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  return lines
    .map((line) => ({ line, fields: line.trim().split(/\s+/) }))
    .filter(({ fields }) => Number(fields[1]) === pid && !fields[2].startsWith('Z'))
    .map(({ line, fields }) => ({ pid: Number(fields[0]), line }));
}

/** A browser ends spare processes by itself, so one that was listed may be gone. */
function killAll(processes) {
  for (const { pid } of processes) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}

/** Starts a run that never ends, and waits until it is playing. */
async function playing(t) {
  const cwd = project(t, { 'index.html': loop(), 'routines/long.yaml': ENDLESS });
  const temp = path.join(cwd, '.temp');
  mkdirSync(temp);
  const child = spawn(process.execPath, [bin, 'run', '--json'], { cwd, env: { ...process.env, TMPDIR: temp } });
  t.teardown(() => child.kill('SIGKILL'));
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  const closed = once(child, 'close');
  await eventually(() => globSync('**/started.png', { cwd }).length > 0);
  const [leader] = processesOf(`--user-data-dir=${temp}`);

  async function ending() {
    const [exit] = await closed;
    await eventually(() => groupOf(leader).length === 0 && readdirSync(temp).length === 0);
    for (const file of globSync('design/**/*.json', { cwd, dot: true }))
      JSON.parse(readFileSync(path.join(cwd, file), 'utf8'));
    return { exit, run: stdout && JSON.parse(stdout).runs[0] };
  }
  return { child, browser: groupOf(leader), ending };
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} cancels the run`, async (t) => {
    const { child, ending } = await playing(t);
    child.kill(signal);
    t.like(await ending(), { exit: 2, run: { error: 'cancelled' } });
  });
}

test('SIGKILL leaves no process and no profile', async (t) => {
  const { child, ending } = await playing(t);
  child.kill('SIGKILL');
  t.like(await ending(), { exit: null, run: '' });
});

test('a browser that is killed is no verdict on the game', async (t) => {
  const { browser, ending } = await playing(t);
  killAll(browser.filter(({ line }) => !line.includes('--type=')));
  t.like(await ending(), { exit: 2, run: { error: 'browser_failed' } });
});

test('a renderer that is killed is a crash', async (t) => {
  const { browser, ending } = await playing(t);
  killAll(browser.filter(({ line }) => line.includes('--type=renderer')));
  t.like(await ending(), {
    exit: 1,
    run: { result: { outcome: { kind: 'game-error' }, newErrors: [{ kind: 'crash' }] } },
  });
});

test('running out of memory, a flood and a lost context each get a true status, in one suite', async (t) => {
  const pages = {
    a_memory: onKey('const kept = []; for (;;) kept.push(new Array(3e7).fill(0.5));'),
    b_flood: loop('', 'for (let i = 0; i < 20000; i++) console.log("line", i);'),
    c_lost: onKey(
      'const gl = canvas.getContext("webgl"); gl.getExtension("WEBGL_lose_context").loseContext(); canvas.addEventListener("webglcontextlost", () => console.error("the context is lost"));',
    ),
    d_popups: loop('', 'if (down.size) open("about:blank");'),
  };
  const files = Object.entries(pages).flatMap(([name, page]) => [
    [`${name}.html`, page],
    [`routines/${name}.yaml`, `game: ../${name}.html\nhangMs: 60000\nsteps: [{ key: a }]\nuntil: { frames: 10 }`],
  ]);
  const { json } = await harness(project(t, Object.fromEntries(files)), ['run', '--json', '--workers', '1']);
  const [memory, flood, lost, popups] = json.runs.map(({ result }) => result);
  t.regex(memory.verdict, /^FAIL.*out of memory/);
  t.like(flood, { status: 'pass', logs: { length: 50, 49: { text: 'line 19999', frame: 10 } } });
  t.regex(lost.verdict, /^FAIL.*the context is lost/);
  t.is(popups.status, 'pass', popups.verdict);
});

test('a disk that fills up is no pass, and leaves no half of a report or a baseline', async (t) => {
  const cwd = project(t, {
    'index.html': '<p>Hello</p>',
    'routines/look.yaml': 'steps: [{ matchScreenshot: page }]',
    'routines/short.yaml': 'until: { frames: 1 }',
  });
  // Writes stop at 512 bytes, for the command but not for its browser.
  const browser = path.join(cwd, 'browser.sh');
  writeFileSync(browser, `#!/bin/sh\nulimit -S -f unlimited\nexec '${findBrowser({})}' "$@"\n`, { mode: 0o755 });
  // A full disk sends no signal.
  const unsignalled = '--import=data:text/javascript,process.on("SIGXFSZ", () => {})';
  const whenFull = (...args) =>
    spawnSync('sh', ['-c', 'ulimit -S -f 1; exec "$@"', 'sh', process.execPath, unsignalled, bin, ...args], {
      cwd,
      encoding: 'utf8',
      // Under c8, Node's own last write would run into the limit.
      env: { ...process.env, NODE_V8_COVERAGE: '' },
    });
  const written = (pattern) => globSync(pattern, { cwd, dot: true });

  const full = whenFull('run', 'short', '--json', '--out', 'out', '--browser', browser);
  t.is(full.status, 2, full.stderr);
  t.like(JSON.parse(full.stdout), { ok: false, runs: [{ error: 'write_failed' }] });
  t.deepEqual(written('out/**/{report.json,results.json,final.png}*'), []);

  await harness(cwd, ['run', 'look']);
  t.is(whenFull('approve').status, 2);
  t.deepEqual(written('design/tests/baselines/**'), []);
});

test('two commands at once in one project keep their results apart', async (t) => {
  const dir = project(t, { 'index.html': loop(), 'routines/a.yaml': 'until: { frames: 50 }' });
  const answers = await Promise.all([1, 2].map(() => harness(dir, ['run', '--json'])));
  const paths = answers.map(({ json }) => json.runs[0].reportPath);
  t.deepEqual(
    answers.map(({ exit }) => exit),
    [0, 0],
  );
  t.not(paths[0], paths[1]);
  t.true(paths.every(existsSync));
});
