// `npm run verify:packaged`: the command itself, and with no artifact, the command on a package of the sample game.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ownedTempDir } from '../../harness/support/process.ts';
import { bin, repo } from '../project.ts';
import { SAMPLE_GAME, sampleDeb } from './sample.ts';

function verify(cwd, args) {
  const { status } = spawnSync(process.execPath, [bin, 'verify:packaged', ...args], { cwd, stdio: 'inherit' });
  process.exitCode = status ?? 2;
}

const args = process.argv.slice(2);
if (args[0] !== undefined && !args[0].startsWith('-')) {
  // npm starts scripts in the package's folder, and paths are meant from where it was called.
  verify(process.env.INIT_CWD, args);
} else {
  const folder = await ownedTempDir('sample');
  // The launcher is a Linux one. Elsewhere the sample is verified as a web build.
  verify(repo, [process.platform === 'linux' ? sampleDeb(path.join(folder.path, 'combo')) : SAMPLE_GAME, ...args]);
  await folder.remove();
}
