// Builds dist/: the command and the library for Node, and the scripts that run in pages.
import { chmod, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

// Every run loads these, and one bundle loads several times faster than their hundreds of files.
const bundled = [
  'puppeteer-core',
  'zod',
  'yaml',
  'commander',
  'mime-types',
  'range-parser',
  'tinyglobby',
  'picocolors',
  'write-file-atomic',
  'signal-exit',
];

const node = {
  entryPoints: {
    cli: 'harness/cli/main.ts',
    index: 'harness/index.ts',
    watchdog: 'harness/support/watchdog.ts',
    'json-schema': 'harness/routine/json-schema.ts',
  },
  platform: 'node',
  target: 'node20',
  format: 'esm',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  sourcemap: true,
  sourcesContent: false,
  external: [...Object.keys(dependencies).filter((name) => !bundled.includes(name)), '@playwright/test'],
  // Bundled CommonJS packages call require().
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
};

const page = {
  entryPoints: {
    probe: 'probes/main.ts',
    'report-page': 'reporters/html/page/main.ts',
    'report-style': 'reporters/html/page/style/index.css',
  },
  platform: 'browser',
  target: 'chrome110',
  format: 'iife',
};

await rm('dist/chunks', { recursive: true, force: true });
await Promise.all(
  [node, page].map((options) => build({ ...options, bundle: true, outdir: 'dist', logLevel: 'warning' })),
);
await chmod('dist/cli.js', 0o755);

const { jsonSchemas } = await import('./dist/json-schema.js');
await mkdir('dist/schemas', { recursive: true });
for (const [name, schema] of Object.entries(jsonSchemas())) {
  await writeFile(`dist/schemas/${name}`, JSON.stringify(schema));
}

// The schema of results is made from their types. That starts the compiler, so it is done only when they changed.
const modified = async (file) => (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
const types = await Promise.all((await readdir('harness/model')).map((name) => modified(`harness/model/${name}`)));
if (Math.max(...types) >= (await modified('dist/schemas/report.json'))) {
  const { createGenerator } = await import('ts-json-schema-generator');
  const config = { path: 'harness/model/results.ts', tsconfig: 'tsconfig.json', skipTypeCheck: true, topRef: false };
  const schema = createGenerator({ ...config, additionalProperties: true }).createSchema('SuiteReport');
  await writeFile('dist/schemas/report.json', JSON.stringify({ title: 'game-harness results', ...schema }));
}
