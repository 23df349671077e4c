// Gets the programs that the tests drive, besides the headless browser. Run by set-up.js.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { canUseDebianPackages, installDebianPackages } from '../harness/browser/install.ts';
import { installBrowser } from '../harness/operations/install-browser.ts';

/** A program, and the Debian package that has it. */
const TOOLS = {
  chromium: 'chromium',
  Xvfb: 'xvfb',
  xdotool: 'xdotool',
  mksquashfs: 'squashfs-tools',
  makensis: 'nsis',
  '7z': 'p7zip-full',
  zip: 'zip',
  xz: 'xz-utils',
  zstd: 'zstd',
  bzip2: 'bzip2',
  gcc: 'gcc',
  ps: 'procps',
};

const folders = (process.env.PATH ?? '').split(path.delimiter);
const isMissing = (program) => !folders.some((folder) => existsSync(path.join(folder, program)));
const packages = Object.keys(TOOLS)
  .filter(isMissing)
  .map((program) => TOOLS[program]);

if (packages.length > 0 && canUseDebianPackages()) {
  console.log(`Installing Debian's ${packages.join(', ')} for the tests…`);
  await installDebianPackages([...packages, 'libc6-dev']);
} else if (packages.length > 0) {
  await installBrowser({ headed: true, say: console.log });
  console.log(
    `The tests of installers and of recording need these Debian packages, or their like: ${packages.join(' ')}`,
  );
}
