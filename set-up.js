// Makes a fresh checkout ready: packages, the build and a browser. With --tests, also the tools that the tests drive.
// It may use nothing but Node itself, since it is what installs the rest.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const node = (...args) => execFileSync(process.execPath, args, { stdio: 'inherit' });

function isInstalled([folder, { version, optional }]) {
  const manifest = `${folder}/package.json`;
  return folder === '' || optional || (existsSync(manifest) && readJson(manifest).version === version);
}

if (!Object.entries(readJson('package-lock.json').packages).every(isInstalled)) {
  console.log('Installing packages…');
  // Through a shell, where Windows finds npm.cmd.
  execFileSync('npm ci --ignore-scripts --no-audit --no-fund', { stdio: 'inherit', shell: true });
}
node('build.js');
node('dist/cli.js', 'install-browser');
if (process.argv.includes('--tests')) node('--import=tsx', 'test/tools.ts');
