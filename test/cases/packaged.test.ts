import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../../harness/support/files.ts';
import test from '../ava.ts';
import { errorsOf, launcher, listener, PAGE, SHELL, setUp } from '../packages/apps.ts';
import { appImage, deb, nsis, run, tar, truncated, zip } from '../packages/installers.ts';
import { gameFiles, sampleDeb } from '../packages/sample.ts';
import { bin, project, repo, writeFiles } from '../project.ts';
import { eventually } from '../wait.ts';

test('the sample game passes as a .deb in a real window, with the routines tagged packaged', async (t) => {
  const { dir, verify } = setUp(t, {
    'routines/combo.yaml': readFileSync(path.join(repo, 'routines/combo.yaml')),
    'routines/other.yaml': 'expect: "false"',
  });
  const artifact = sampleDeb(path.join(dir, 'combo'));
  const hash = sha256(gameFiles()['game.js']);
  const { exit, runs, smoke } = await verify(artifact, '--expect', `design/games/combo/game.js=${hash}`);
  t.is(exit, 0);
  t.deepEqual(
    runs.map(({ result }) => result.routine.name),
    ['smoke', 'combo'],
  );
  t.regex(
    smoke.result.verdict,
    /^PASS smoke: combo 1\.2\.3 \(deb, sha256 \w+\) showed "Combo" after \d+ ms in Chrome\/\d+/,
  );
  t.is(smoke.result.verdict.includes('sandbox off'), process.getuid() === 0);
  for (const report of runs) {
    t.like(report, {
      matchesAgent: true,
      notLoaded: [],
      package: { name: 'combo', sha256: sha256(readFileSync(artifact)) },
    });
    t.is(report.revision['opt/combo/game/game.js'], hash);
    t.true(readFileSync(report.result.screenshots.at(-1).path).length > 10_000);
  }
  t.true(runs[1].result.determinism.exact);
});

test('each file that does not load in the package is explained', async (t) => {
  const outside = project(t, { 'borrowed.js': '' });
  const page = `${PAGE}<meta http-equiv="Content-Security-Policy" content="img-src 'self'">
    <script src="gone.js"></script><script src="/assets/main.js"></script><script src="assets/Level.js"></script>
    <script src="file://${outside}/borrowed.js"></script><script src="assets/main.js"></script>
    <img src="data:image/gif;base64,R0lGODlhAQABAAAAACw="><script src="https://example.invalid/ads.js"></script>`;
  const { app, verify } = setUp(t, { 'routines/a.yaml': 'tags: [packaged]\nexpect: "true"' });
  const files = {
    AppRun: launcher({ url: 'file://$APPDIR/index.html' }),
    'index.html': page.replace(PAGE, '') + PAGE,
    'assets/main.js': '\nnull.x',
    'assets/level.js': '',
  };
  const { exit, runs, smoke } = await verify(appImage(app(files)));
  t.deepEqual([exit, runs.length, smoke.result.outcome.kind], [1, 1, 'game-error']);
  t.regex(errorsOf(smoke), /^gone\.js is missing from the package/m);
  t.regex(errorsOf(smoke), /^\/assets\/main\.js is a root-relative URL.* the package has assets\/main\.js/m);
  t.regex(errorsOf(smoke), /^assets\/Level\.js is spelt assets\/level\.js/m);
  t.regex(errorsOf(smoke), /borrowed\.js from outside the package/);
  t.regex(errorsOf(smoke), /Content Security Policy blocks the game.*img-src 'self'/);
  t.like(smoke.result.newErrors.find(({ kind }) => kind === 'uncaught').source, {
    file: 'assets/main.js',
    line: 2,
    text: 'null.x',
  });
  t.notRegex(errorsOf(smoke), /ads\.js/);
  t.regex(smoke.result.outcome.detail, /ignoreErrors: \["gone\.js"\]/);
});

test('a blank window fails, and so do a missing page and an error of the main process', async (t) => {
  const { app, dir, verify } = setUp(t, { 'harness.yaml': 'offline: true\nhangMs: 1500' });
  const black = '<canvas width="700" height="500" style="background: #000"></canvas>';
  const blank = await verify(tar(app({ play: launcher(), 'index.html': black, 'resources/icudtl.dat': '' }, 'blank')));
  t.is(blank.exit, 1);
  t.regex(blank.smoke.result.verdict, /window is blank: all that it shows is #000000/);

  // Its window has to be given time to open, on a busy machine too.
  writeFiles(dir, { 'harness.yaml': 'offline: true\nhangMs: 30000' });
  const before = String.raw`printf 'A JavaScript error occurred in the main process\nUncaught Exception:\nError: no module\n    at main.js:1\n' >&2`;
  const broken = await verify(app({ play: launcher({ before }), 'icudtl.dat': '' }));
  t.is(broken.exit, 1);
  t.regex(errorsOf(broken.smoke), /main process reported an error: .*no module\n +at main\.js/s);
  t.regex(errorsOf(broken.smoke), /index\.html is missing from the package/);
});

test('an app that cannot start fails with its code, its last words and the libraries that it lacks', async (t) => {
  const { app, dir, verify } = setUp(t, { 'a.c': 'int a() { return 0; }', 'main.c': 'int main() { return 3; }' });
  const crash = await verify(
    app({ play: '#!/bin/sh\necho "no config, as $ELECTRON_RUN_AS_NODE." >&2\nexit 7\n' }, 'crash'),
  );
  t.is(crash.exit, 1);
  t.regex(crash.smoke.result.outcome.detail, /ended early: play exited with code 7\.\nIt wrote:\nno config, as \./);

  const linked = app({}, 'linked');
  for (const name of ['one', 'two']) run(dir, 'gcc', '-shared', '-o', `lib${name}.so`, 'a.c');
  run(dir, 'gcc', 'main.c', '-o', `${linked}/play`, '-L.', '-Wl,--no-as-needed', '-lone', '-ltwo');
  const missing = await verify(zip(linked));
  t.is(missing.exit, 1);
  t.regex(missing.smoke.result.verdict, /shared library is missing: libone\.so, libtwo\.so/);
});

test('a library that only this machine has must be declared', async (t) => {
  const { app, verify } = setUp(t);
  // Any program that needs a library which not every system has.
  const files = {
    'opt/a/play': launcher(),
    'opt/a/index.html': PAGE,
    'opt/a/bin2/tool': readFileSync('/usr/bin/Xvfb'),
  };
  const { exit, smoke } = await verify(deb(app(files), { depends: 'libpixman-1-0' }));
  t.is(exit, 1);
  t.regex(errorsOf(smoke), /not declared: opt\/a\/bin2\/tool needs libXfont2\.so\.2\. Add libxfont2 to/);
  t.notRegex(errorsOf(smoke), /pixman|libc\.so|libfontenc/);
});

test('what cannot be judged is refused with exit code 2, and never started', async (t) => {
  const { app, dir, verify } = setUp(t);
  const good = app({ play: `#!/bin/sh\ntouch ${dir}/started\n`, 'game.js': 'old' });
  const escaping = app({ 'index.html': '' }, 'escaping');
  symlinkSync('../../..', path.join(escaping, 'up'));
  for (const [args, error, message] of [
    [[zip(good), '--expect', `game.js=${sha256('new')}`], 'stale_build', /app\.zip is stale: game\.js should be/],
    [[truncated(`${good}.zip`, 0.5)], 'bad_package', /truncated or damaged/],
    [[tar(escaping)], 'bad_package', /would leave the folder/],
    [[nsis(good)], 'bad_package', /is for Windows/],
  ]) {
    const { exit, smoke } = await verify(...args);
    t.deepEqual([exit, smoke.error], [2, error]);
    t.regex(smoke.message, message);
    if (error === 'stale_build') t.like(smoke, { matchesAgent: false, package: { format: 'zip' } });
  }
  t.false(readdirSync(dir).includes('started'));
});

test("an app that is not Chromium, or that names someone else's port, is not driven", async (t) => {
  const { app, verify } = setUp(t, { 'harness.yaml': 'hangMs: 1500' });
  for (const [name, body] of Object.entries({ quits: 'echo bye', stays: 'setsid sleep 600 &\nsleep 600' })) {
    const { exit, smoke } = await verify(app({ play: `#!/bin/sh\n${body}\n` }, name));
    t.deepEqual([exit, smoke.error], [2, 'no_target']);
    t.regex(smoke.message, /not a Chromium app/);
  }
  const other = await listener(t);
  const liar = `#!/bin/sh\necho "DevTools listening on ws://127.0.0.1:${other.port}/devtools/browser/x" >&2\nsleep 600\n`;
  const { exit, smoke } = await verify(app({ play: liar, 'icudtl.dat': '' }));
  t.deepEqual([exit, smoke.error, other.connections], [2, 'foreign_target', 0]);
});

test('an app with a server of its own and no pipe is reached by its port, and its server is checked', async (t) => {
  const other = await listener(t);
  const main = `const server = require('http').createServer((request, response) => {
      if (request.url === '/quit') process.exit(5);
      response.writeHead(request.url === '/broken' ? 500 : 200, { 'content-type': 'text/html' }).end('${PAGE}');
    }).listen(0, '127.0.0.1', () => {
      const url = 'http://127.0.0.1:' + server.address().port + '/';
      const browser = require('child_process').spawn('/bin/sh', ['-c', 'exec ${SHELL} "$@"', '-', ...process.argv.slice(2), url], { stdio: 'inherit' });
      browser.on('exit', (code) => process.exit(code));
    });`;
  const { app, command, verify } = setUp(t, {
    'harness.yaml': 'offline: true\ngame: { app: app }',
    'routines/hello.yaml': 'expect: { text: Hello }',
    'routines/quit.yaml': `clock: real\nsteps: [{ eval: "void fetch('/quit').catch(() => {})" }, { wait: 60s }]\nignoreErrors: [quit]`,
  });
  const served = app({ play: `#!${process.execPath}\n${main}` });
  const good = await verify(served, 'hello', '--http', '/health Hello');
  t.is(good.exit, 0);
  t.deepEqual(
    good.runs.map(({ result }) => result.expectations[0].ok),
    [true, true],
  );

  const quit = await command('run', 'quit');
  t.is(quit.exit, 1);
  t.regex(quit.smoke.result.verdict, /The app closed its window, or ended/);

  const bad = await verify(
    served,
    '--http',
    '/broken',
    '--http',
    '/ Goodbye',
    '--http',
    `http://127.0.0.1:${other.port}/`,
  );
  t.deepEqual([bad.exit, bad.smoke.result.outcome.kind, other.connections], [1, 'expect', 0]);
  t.deepEqual(
    bad.smoke.result.expectations.map(({ ok }) => ok),
    [false, false, false],
  );

  const dev = await verify(app({ play: launcher({ url: `http://127.0.0.1:${other.port}/` }) }, 'dev'));
  t.is(dev.exit, 1);
  t.regex(dev.smoke.result.verdict, /which the app does not serve\. Is that the dev server\?/);
});

test('game: {app} plays past a splash screen, and every run starts clean', async (t) => {
  const game = `${PAGE}<script>
    alert('Welcome');
    var hash = location.hash;
    history.replaceState(0, '', '#played');
    var saved = [localStorage.length, sessionStorage.length];
    onpagehide = localStorage.visited = sessionStorage.visited = () => { localStorage.left = 1; };
  </script>`;
  const { app, command } = setUp(t, {
    'harness.yaml': 'offline: true\ngame: { app: app.zip }',
    'routines/a.yaml': 'expect: [saved.join("") === "00", hash === "", { text: Hello }]',
    'routines/b.yaml': 'window: Game\nsteps: [reload]\nexpect: saved.join() === "2,1"',
  });
  zip(
    app({
      play: launcher({ before: '[ -e save ] && exit 9; touch save', url: 'file://$PWD/splash.html' }),
      'splash.html': '<canvas></canvas>Wait<script>setTimeout(() => { location = "index.html"; }, 700)</script>',
      'index.html': game,
    }),
  );
  const { exit, runs } = await command('run', 'a', 'b', '--workers', '1');
  t.is(exit, 0);
  t.deepEqual(
    runs.map(({ revision }) => revision['index.html']),
    [sha256(game), sha256(game)],
  );
});

test('a web build is served under a sub-path', async (t) => {
  const { app, verify } = setUp(t, {
    'routines/hello.yaml': 'tags: [packaged]\nexpect: location.pathname.split("/").length > 2',
  });
  const page = (src) => `${PAGE}<script type="module" src="${src}"></script>`;
  const good = await verify(
    zip(app({ 'web/index.html': page('./main.js'), 'web/main.js': '' })),
    '--expect',
    `main.js=${sha256('')}`,
  );
  t.is(good.exit, 0);
  t.deepEqual(
    good.runs.map(({ revision, notLoaded }) => [revision['web/main.js'], notLoaded]),
    [
      [sha256(''), []],
      [sha256(''), []],
    ],
  );

  const rooted = await verify(zip(app({ 'index.html': page('/main.js'), 'main.js': '' }, 'rooted')));
  t.is(rooted.exit, 1);
  t.regex(rooted.smoke.result.verdict, /\/main\.js is a root-relative URL/);

  const single = await verify(path.join(app({ 'game.html': page('main.js'), 'main.js': '' }, 'single'), 'game.html'));
  t.is(single.exit, 1);
  t.regex(single.smoke.result.verdict, /main\.js is missing from the package/);
});

test('nothing is left when the command is interrupted or killed', async (t) => {
  const { app, dir, env, leftovers } = setUp(t);
  const artifact = app({ play: `#!/bin/sh\ntouch "${dir}/$MARK"\nsleep 600\n`, 'icudtl.dat': '' });
  for (const signal of ['SIGINT', 'SIGKILL']) {
    const child = spawn(process.execPath, [bin, 'verify:packaged', artifact], {
      cwd: dir,
      env: { ...process.env, ...env, MARK: signal },
    });
    await eventually(() => readdirSync(dir).includes(signal));
    child.kill(signal);
    const [code] = await once(child, 'exit');
    t.not(code, 0);
    await eventually(() => leftovers().length === 0);
  }
});
