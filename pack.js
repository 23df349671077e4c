// Builds dist/, and adds what only the published package needs: type declarations, and licences for what is bundled.
import { execFileSync } from 'node:child_process';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { inputs } from './build.js';

/** For a package that names its licence and ships no copy of it, as Puppeteer does. */
const STANDARD_TEXTS = { 'Apache-2.0': 'node_modules/typescript/LICENSE.txt' };

const readJson = async (file) => JSON.parse(await readFile(file, 'utf8'));
const isPackage = (name) => !name.startsWith('.') && !path.isAbsolute(name);

/** One file for each entry, with only the types that it exports: users do not have the packages that the rest name. */
async function writeDeclarations() {
  const emitted = 'dist/emitted';
  // Checking is the job of `npm run typecheck`, and an install should not wait for it.
  const emit = ['--noEmit', 'false', '--noCheck', '--declaration', '--emitDeclarationOnly', '--stripInternal'];
  const places = ['--outDir', emitted, '--tsBuildInfoFile', `${emitted}/.tsbuildinfo`];
  try {
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...emit, ...places], { stdio: 'inherit' });
    const { exports } = await readJson('package.json');
    for (const file of Object.values(exports).flatMap(({ types }) => types ?? [])) {
      const input = file.replace('dist/types', emitted);
      const bundle = await rollup({
        input,
        plugins: [dts()],
        external: isPackage,
        treeshake: { moduleSideEffects: false },
      });
      await bundle.write({ file });
    }
  } finally {
    await rm(emitted, { recursive: true, force: true });
  }
}

async function noticeOf(folder) {
  const { name, version, license } = await readJson(path.join(folder, 'package.json'));
  const files = (await readdir(folder)).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
  const paths = files.length > 0 ? files.map((file) => path.join(folder, file)) : [STANDARD_TEXTS[license]];
  if (!paths[0]) throw new Error(`${name} is bundled, and there is no text of its licence to ship.`);
  const texts = await Promise.all(paths.map((file) => readFile(file, 'utf8')));
  return [`${name} ${version} (${license})`, ...texts.map((text) => text.trim())].join('\n\n');
}

async function writeNotices() {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = await Promise.all([...folders].sort().map(noticeOf));
  const heading = 'The files in this folder contain code from these packages.';
  await writeFile('dist/THIRD-PARTY-NOTICES.txt', `${[heading, ...notices].join(`\n\n${'-'.repeat(80)}\n`)}\n`);
}

await writeNotices();
await writeDeclarations();
