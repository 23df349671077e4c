import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from '../ava.ts';
import { harness, project, repo } from '../project.ts';
import { viteProject } from '../vite.ts';

// A line that ends in `ran` or `never` says what the report has to say of it.
const rules = (types) => `${types ? 'export interface Hero {\n  hp: number;\n}\n' : ''}
export const hero = { hp: 3, coins: 0, jumps: 0 }; // ran

export function collect(amount${types ? ': number' : ''}) {
  hero.coins += amount; // ran
  if (hero.coins > 100) {
    hero.hp++; // never
  }
}

export function jump() { // ran
  debugger;
  hero.jumps++; // ran
}

export function die() {
  hero.hp = 0; // never
}

// Nothing imports this, so a bundler drops it.
export function cheat() {
  hero.hp = 999; // never
}
`;

const main = (extension) => `import { collect, die, hero, jump } from './rules.${extension}';

window.__GAME_DEBUG__ = { snapshot: () => hero }; // ran
addEventListener('keydown', ({ code }) => {
  if (code === 'KeyC') {
    collect(1); // ran
  }
  if (code === 'KeyJ') {
    jump(); // ran
  }
  if (code === 'KeyR') {
    location.reload(); // ran
  }
  if (code === 'KeyX') {
    die(); // never
  }
});
`;

const ROUTINES = {
  'routines/coins.yaml':
    'viewport: 100x100\nsteps: [{ key: c }, reload, { key: c }, { key: r }]\nexpect: $state.coins === 0',
  'routines/jump.yaml': 'viewport: 100x100\nsteps: [{ key: j }, { key: c }]\nexpect: $state.jumps === 1',
};
const page = (script) => `<!doctype html>\n<script type="module" src="/src/${script}"></script>`;
const typed = { ...ROUTINES, 'index.html': page('main.js'), 'src/main.js': main('ts'), 'src/rules.ts': rules(true) };

async function checkCoverage(t, dir, sources, ...c8Flags) {
  const { exit, json, text } = await harness(dir, ['run', '--coverage', '--json']);
  t.is(exit, 0, text);
  t.like(json.suite.coverage, { files: sources, untraced: [] });
  const c8 = [path.join(repo, 'node_modules/c8/bin/c8.js'), 'report', '-r', 'text', '-r', 'lcov', ...c8Flags];
  const env = { ...process.env, NODE_V8_COVERAGE: '' };
  const table = execFileSync(process.execPath, c8, { cwd: dir, env, encoding: 'utf8' });
  const records = readFileSync(path.join(dir, 'coverage/lcov.info'), 'utf8').split('end_of_record');
  const recordOf = (file) => records.find((record) => record.includes(`SF:${path.normalize(file)}\n`));

  for (const file of sources) {
    t.true(table.includes(path.basename(file)), table);
    for (const [index, line] of readFileSync(path.join(dir, file), 'utf8').split(/\r?\n/).entries()) {
      const count = Number(new RegExp(`^DA:${index + 1},(\\d+)`, 'm').exec(recordOf(file))?.[1]);
      if (line.endsWith('// ran')) t.true(count > 0, `${file}: ${line}`);
      if (line.endsWith('// never')) t.is(count, 0, `${file}: ${line}`);
      if (line.includes('hero.coins += amount')) t.is(count, 3, 'it adds up over loads and routines');
    }
  }
  t.regex(readFileSync(path.join(dir, 'coverage/lcov-report/index.html'), 'utf8'), /Lines/);
  return recordOf;
}

test('coverage of a plain folder: modules, a script in the page and a worker', async (t) => {
  const inline = `
<script>
  new Worker('/src/worker.js'); // ran
  if (navigator.nothing) {
    document.title = 'odd'; // never
  }
</script>`;
  const dir = project(t, {
    ...ROUTINES,
    'index.html': (page('main.js') + inline).replaceAll('\n', '\r\n'),
    'src/main.js': main('js'),
    'src/rules.js': `\ufeff${rules(false).replaceAll('\n', '\r\n')}`,
    'src/worker.js': 'self.n = 1; // ran\nonmessage = () => {\n  self.n++; // never\n};\n',
  });
  const sources = ['index.html', 'src/main.js', 'src/rules.js', 'src/worker.js'];
  const recordOf = await checkCoverage(t, dir, sources, '--extension', '.js', '--extension', '.html');
  t.regex(recordOf('src/rules.js'), /^FNDA:3,collect$/m);
});

test('coverage of a minified Vite build, in which dropped code counts as never run', async (t) => {
  const settings = 'offline: true\ngame: { root: dist, build: vite build, sources: [src, index.html] }';
  const dir = viteProject(t, { ...typed, 'harness.yaml': settings }, 'build: { sourcemap: true }');
  await checkCoverage(t, dir, ['src/main.js', 'src/rules.ts']);
});

test('coverage behind the Vite dev server', async (t) => {
  const recordOf = await checkCoverage(t, viteProject(t, typed), ['src/main.js', 'src/rules.ts']);
  t.regex(recordOf('src/rules.ts'), /^FNDA:3,collect$/m);
  t.regex(recordOf('src/rules.ts'), /^FNDA:0,die$/m);
});

test('a bundle without a source map is named, and not passed off as source', async (t) => {
  const dir = project(t, {
    'dist/index.html': '<script src="app.js"></script>',
    'dist/app.js': 'window.ready = true;',
    'routines/start.yaml': 'game: ../dist\nexpect: window.ready',
  });
  const { text } = await harness(dir, ['run', '--coverage']);
  t.regex(text, /of 0 files/);
  t.regex(text, /No coverage, for want of an up-to-date source map: dist\/app\.js/);
});
