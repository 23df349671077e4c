// Whole suites through the command, on two workers: a visual one beside Playwright Test's, and a very long one.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { harness, repo, writeFiles } from '../../project.ts';
import { walker, walks } from '../../results.ts';
import { type Group, type Row, rate } from '../bench.ts';
import { executablePath } from '../peer.ts';
import { serveFiles } from '../serve.ts';

const VISUAL_TESTS = 10;
const MANY = 1000;

const VISUAL_ROUTINE = `params: { seed: number }
cases: ${JSON.stringify(Array.from({ length: VISUAL_TESTS }, (_, index) => ({ seed: index + 1 })))}
seed: '{seed}'
steps:
  - wait: 500ms
  - matchScreenshot: menu
  - key: Enter
  - wait: 1s
  - matchScreenshot: star
  - wait: 3200ms
  - matchScreenshot: missed
`;

// The same play, with Playwright's clock paused and the random numbers seeded by hand.
const visualTests = (url: string): string => `
import { expect, test } from '@playwright/test';
test.describe.configure({ mode: 'parallel', timeout: 0 });
test.use({ launchOptions: ${JSON.stringify({ executablePath })} });
for (let seed = 1; seed <= ${VISUAL_TESTS}; seed++) {
  test('looks ' + seed, async ({ page }) => {
    const matches = (name) => expect(page).toHaveScreenshot(name + seed + '.png', { timeout: 60000 });
    await page.addInitScript((state) => (Math.random = () => (state = (state * 16807) % 2147483647) / 2147483647), seed);
    await page.clock.pauseAt(0);
    await page.goto('${url}');
    await page.clock.runFor(500);
    await matches('menu');
    await page.keyboard.press('Enter');
    await page.clock.runFor(1000);
    await matches('star');
    await page.clock.runFor(3200);
    await matches('missed');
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

const visual: Row = {
  name: `visual, ${VISUAL_TESTS * 3} pictures`,
  async measure(dir) {
    const server = await serveFiles(dir);
    cpSync(path.join(repo, 'design/games/combo'), dir, { recursive: true });
    writeFiles(dir, {
      'routines/looks.yaml': VISUAL_ROUTINE,
      'tests/looks.spec.mjs': visualTests(`${server.origin}/index.html`),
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

export const suites: Group = { name: 'suites', unit: 'runs', rows: [visual, many] };
