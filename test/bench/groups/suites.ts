// Whole suites through the command, on two workers: visual ones beside Playwright Test's, and a very long one.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { heavyGame } from '../../heavy-games.ts';
import { harness, repo, writeFiles } from '../../project.ts';
import { walker, walks } from '../../results.ts';
import { type Group, type Row, rate } from '../bench.ts';
import { executablePath } from '../peer.ts';
import { serveFiles } from '../serve.ts';

const MANY = 1000;

const visualRoutine = (tests: number, folder: string): string => `game: ../${folder}
params: { seed: number }
cases: ${JSON.stringify(Array.from({ length: tests }, (_, index) => ({ seed: index + 1 })))}
seed: '{seed}'
steps:
  - wait: 500ms
  - matchScreenshot: first
  - key: Enter
  - wait: 1s
  - matchScreenshot: second
  - wait: 3200ms
  - matchScreenshot: third
`;

// The same play, with Playwright's clock paused and the random numbers seeded by hand.
const visualTests = (tests: number, url: string): string => `
import { expect, test } from '@playwright/test';
test.describe.configure({ mode: 'parallel', timeout: 0 });
test.use({ launchOptions: ${JSON.stringify({ executablePath, args: ['--enable-unsafe-swiftshader'] })} });
for (let seed = 1; seed <= ${tests}; seed++) {
  test('looks ' + seed, async ({ page }) => {
    const matches = (name) => expect(page).toHaveScreenshot(name + seed + '.png', { timeout: 60000 });
    await page.addInitScript((state) => (Math.random = () => (state = (state * 16807) % 2147483647) / 2147483647), seed);
    await page.clock.pauseAt(0);
    await page.goto('${url}');
    while (!(await page.evaluate('document.querySelector("canvas") !== null')));
    await page.clock.runFor(500);
    await matches('first');
    await page.keyboard.press('Enter');
    await page.clock.runFor(1000);
    await matches('second');
    await page.clock.runFor(3200);
    await matches('third');
  });
}`;

const METER = `import { writeFileSync } from 'node:fs';
const marks = [];
let done = 0;
function mark() {
  gc();
  marks.push({ time: performance.now(), ...process.memoryUsage() });
}
export default ({ file }) => ({
  onBegin: mark,
  onRunEnd: () => ++done % ${MANY / 4} || mark(),
  onEnd: () => writeFileSync(file, JSON.stringify(marks)),
});`;

async function passes(dir: string, args: string[] = [], env = {}): Promise<void> {
  const { exit, text } = await harness(dir, ['run', '--workers=2', ...args], env);
  if (exit !== 0) throw new Error(text.slice(-2000));
}

/** `build` puts the game in the project, and gives the name of its folder. */
function visual(name: string, tests: number, build: (dir: string) => Promise<string>): Row {
  return {
    name: `${tests * 3} pictures, ${name}`,
    async measure(dir) {
      const folder = await build(dir);
      const server = await serveFiles(path.join(dir, folder));
      writeFiles(dir, {
        'routines/looks.yaml': visualRoutine(tests, folder),
        'tests/looks.spec.mjs': visualTests(tests, `${server.origin}/index.html`),
      });
      symlinkSync(path.join(repo, 'node_modules'), path.join(dir, 'node_modules'), 'junction');
      const command = [path.join(repo, 'node_modules/@playwright/test/cli.js'), 'test', 'tests', '--workers=2'];
      const playwright = (...args: string[]) =>
        promisify(execFile)(process.execPath, [...command, ...args], { cwd: dir });
      try {
        await harness(dir, ['run']);
        await harness(dir, ['approve']);
        await playwright('--update-snapshots');
        return { ours: await rate(1, () => passes(dir)), peer: await rate(1, playwright) };
      } finally {
        server.close();
      }
    },
  };
}

const sample = visual('sample game', 10, async (dir) => {
  cpSync(path.join(repo, 'design/games/combo'), path.join(dir, 'combo'), { recursive: true });
  return 'combo';
});

const webgl = visual('pixi', 4, async (dir) => {
  await heavyGame('pixi', dir);
  return 'pixi';
});

const many: Row = {
  name: `${MANY} routines`,
  async measure(dir) {
    const routines = Array.from({ length: MANY }, (_, index) => [`routines/walks-${index}.yaml`, walks]);
    writeFiles(dir, { ...walker, ...Object.fromEntries(routines), 'meter.mjs': METER });
    const meter = ['--reporter=./meter.mjs=marks.json'];
    const ours = await rate(1, () => passes(dir, meter, { NODE_OPTIONS: '--expose-gc' }));
    const marks = JSON.parse(readFileSync(path.join(dir, 'marks.json'), 'utf8'));
    const quarters = marks.slice(1);
    const seconds = quarters.map(({ time }, index) => ((time - marks[index].time) / 1000).toFixed(1));
    const megabytes = (kind: string): string => quarters.map((mark) => (mark[kind] / 2 ** 20).toFixed(0)).join(', ');
    return {
      ours,
      note: `by quarters: ${seconds.join(', ')} s; heap ${megabytes('heapUsed')} MB; RSS ${megabytes('rss')} MB`,
    };
  },
};

export const suites: Group = { name: 'suites', unit: 'runs', rows: [sample, webgl, many] };
