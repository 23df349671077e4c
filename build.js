// Builds dist/: the command and the library for Node, and the scripts that run in pages.
import { chmod, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

const node = {
  entryPoints: {
    cli: 'harness/cli/main.ts',
    index: 'harness/index.ts',
    playwright: 'harness/playwright/index.ts',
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
  // What every run loads is a development dependency, and is bundled: one file loads several times faster than hundreds.
  external: [...Object.keys(dependencies), '@playwright/test'],
  alias: { debug: './harness/support/no-debug.ts' },
  // Bundled CommonJS packages use these two.
  define: { __filename: 'import.meta.url' },
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
};

const page = {
  entryPoints: {
    'report-page': 'reporters/html/page/main.ts',
    'report-style': 'reporters/html/page/style/index.css',
  },
  platform: 'browser',
  target: 'chrome102',
  format: 'iife',
};

// A game may declare its own `Map` or `Node`, or put a polyfill in the place of `Promise`. The probes keep the real ones.
const builtIns = `Object Array Function Promise Proxy Reflect Symbol Map Set WeakMap WeakSet WeakRef Error JSON Math Number
  String Boolean RegExp Date Event EventTarget Node Element Text Range Image Request Response URL Animation Audio Path2D
  Worker Window Document Selection origin performance console navigator`;

const probes = {
  ...page,
  entryPoints: { probe: 'probes/main.ts', 'worker-probe': 'probes/worker.ts' },
  // Every document of every run parses it.
  minify: true,
  banner: { js: `(function (config) {const { ${builtIns.split(/\s+/)} } = globalThis;` },
  footer: { js: '})' },
};

await rm('dist/chunks', { recursive: true, force: true });
const builds = await Promise.all(
  [node, page, probes].map((options) =>
    build({ ...options, bundle: true, metafile: true, outdir: 'dist', logLevel: 'warning' }),
  ),
);
/** Every file that went in. */
export const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
await chmod('dist/cli.js', 0o755);

const { jsonSchemas } = await import('./dist/json-schema.js');
await mkdir('dist/schemas', { recursive: true });
for (const [name, schema] of Object.entries(jsonSchemas())) {
  await writeFile(`dist/schemas/${name}`, JSON.stringify(schema));
}

// The schema of results is made from their types. That starts the compiler, so it is done only when they changed.
const modified = async (file) => (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
const typeFiles = await readdir('harness/model', { recursive: true });
const types = await Promise.all(typeFiles.map((name) => modified(`harness/model/${name}`)));
if (Math.max(...types) >= (await modified('dist/schemas/report.json'))) {
  const { createGenerator } = await import('ts-json-schema-generator');
  const config = {
    path: 'harness/model/results/suite.ts',
    tsconfig: 'tsconfig.json',
    skipTypeCheck: true,
    topRef: false,
  };
  const schema = createGenerator({ ...config, additionalProperties: true }).createSchema('SuiteReport');
  await writeFile('dist/schemas/report.json', JSON.stringify({ title: 'game-harness results', ...schema }));
}
