import { chmodSync } from 'node:fs';
import path from 'node:path';
import { findBrowser } from '../../harness/browser/find.ts';
import test from '../ava.ts';
import { harness, project } from '../project.ts';

/** A machine that has only these programs. Gives the one that is found. */
function found(t, platform, programs, choice = {}) {
  const home = project(t, Object.fromEntries(programs.map((program) => [program, ''])));
  for (const program of programs) chmodSync(path.join(home, program), 0o755);
  const env = {
    HOME: home,
    PATH: path.join(home, 'bin'),
    LOCALAPPDATA: path.join(home, 'Local'),
    PROGRAMFILES: path.join(home, 'Programs'),
  };
  return path.relative(home, findBrowser(choice, env, platform));
}

const playwrightShell = (build) => `.cache/ms-playwright/chromium_headless_shell-${build}/chrome-linux/headless_shell`;

test('the headless shell is preferred, unless a window is wanted', (t) => {
  const programs = ['bin/chromium', 'bin/chromium-headless-shell'];
  t.is(found(t, 'linux', programs), 'bin/chromium-headless-shell');
  t.is(found(t, 'linux', programs, { headed: true }), 'bin/chromium');
  t.is(found(t, 'linux', programs, { browser: 'chromium' }), 'bin/chromium');
});

test("Playwright's newest download is found", (t) => {
  t.is(found(t, 'linux', [playwrightShell(999), playwrightShell(1200), 'bin/microsoft-edge']), playwrightShell(1200));
});

test('browsers are found on macOS and Windows', (t) => {
  for (const [platform, program] of [
    [
      'darwin',
      'Library/Caches/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-mac-arm64/chrome-headless-shell',
    ],
    ['win32', 'Programs/Microsoft/Edge/Application/msedge.exe'],
    [
      'win32',
      'Local/game-harness/chrome-headless-shell/win64-140.0.1/chrome-headless-shell-win64/chrome-headless-shell.exe',
    ],
  ]) {
    t.is(found(t, platform, [program]), program);
  }
});

test('with no browser, the error says what to run, and nothing is installed', async (t) => {
  const dir = project(t, { 'index.html': '', 'routines/a.yaml': 'until: { frames: 1 }' });
  const none = await harness(dir, ['run', '--json'], {
    PATH: dir,
    HOME: dir,
    XDG_CACHE_HOME: dir,
    HARNESS_BROWSER: '',
  });
  t.like(none.json.runs[0], { error: 'no_browser' });
  t.regex(none.json.runs[0].message, /harness install-browser/);
  t.is(none.exit, 2);

  const broken = await harness(dir, ['run', '--json', '--browser', process.execPath]);
  t.regex(broken.json.runs[0].message, /exited with code \d+ before it answered/);
});
