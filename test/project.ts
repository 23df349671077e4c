// Throwaway projects, and the real command run in them.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const repo = fileURLToPath(new URL('..', import.meta.url));
export const bin = path.join(repo, 'dist/cli.js');

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), content);
  }
}

/** A folder with these files, removed when the test ends. Other origins are blocked unless it brings its own settings. */
export function project(t, files = {}) {
  const dir = realpathSync(mkdtempSync(path.join(tmpdir(), 'harness-test-')));
  t.teardown(() => rmSync(dir, { recursive: true, force: true }));
  writeFiles(dir, { 'harness.yaml': 'offline: true\n', ...files });
  return dir;
}

/** Runs `harness` in `cwd`. `json` is standard output, parsed. */
export function harness(cwd, args, env = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, NO_COLOR: '1', GITHUB_ACTIONS: '', ...env }, maxBuffer: 1 << 28 };
    execFile(process.execPath, [bin, ...args], options, (error, stdout, stderr) =>
      resolve({
        exit: error ? (error.code ?? error.signal) : 0,
        stdout,
        stderr,
        text: stdout + stderr,
        get json() {
          return JSON.parse(stdout);
        },
      }),
    );
  });
}
