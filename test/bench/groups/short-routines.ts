// Whole processes: load a small game, hold a key for half a second of game time, check the state, take a screenshot.
import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { launchFlags } from '../../../harness/browser/flags.ts';
import { bin, repo, writeFiles } from '../../project.ts';
import { type Group, type Row, rate, typicalRate } from '../bench.ts';
import { executablePath } from '../peer.ts';
import { serveFiles } from '../serve.ts';

const GAME = `<!doctype html><canvas width="1280" height="720"></canvas><script>
const state = { x: 0, held: false };
const g = document.querySelector('canvas').getContext('2d');
onkeydown = onkeyup = ({ type }) => (state.held = type === 'keydown');
requestAnimationFrame(function loop() {
  requestAnimationFrame(loop);
  if (state.held) state.x += 5;
  g.clearRect(0, 0, 1280, 720);
  g.fillRect(state.x, 300, 40, 40);
});
</script>`;

const ROUTINE = 'steps: [{ key: { code: ArrowRight, frames: 30 } }]\nexpect: state.x >= 100\n';

const playwrightTests = (count: number, url: string): string => `
import { expect, test } from '@playwright/test';
test.describe.configure({ mode: 'parallel' });
test.use({ launchOptions: ${JSON.stringify({ executablePath })} });
for (let index = 0; index < ${count}; index++) {
  test('moves ' + index, async ({ page }, info) => {
    await page.clock.pauseAt(0);
    await page.goto('${url}');
    await page.keyboard.down('ArrowRight');
    await page.clock.runFor(500);
    await page.keyboard.up('ArrowRight');
    expect(await page.evaluate('state.x')).toBeGreaterThanOrEqual(100);
    await page.screenshot({ path: info.outputPath('final.png') });
  });
}`;

const libraryScript = (workers: number): string => `
import { run } from '${pathToFileURL(path.join(repo, 'dist/index.js'))}';
process.exitCode = (await run({ workers: ${workers} })).ok ? 0 : 1;`;

function row(name: string, count: number, workers: number, through: 'command' | 'library'): Row {
  return {
    name,
    async measure(dir) {
      const server = await serveFiles(dir);
      const url = `${server.origin}/game/index.html`;
      const routines = Array.from({ length: count }, (_, index) => [`routines/moves-${index}.yaml`, ROUTINE]);
      writeFiles(dir, {
        'game/index.html': GAME,
        'harness.yaml': 'offline: true\ngame: game\n',
        'tests/moves.spec.mjs': playwrightTests(count, url),
        'library.mjs': libraryScript(workers),
        ...Object.fromEntries(routines),
      });
      symlinkSync(path.join(repo, 'node_modules'), path.join(dir, 'node_modules'), 'junction');
      const time = (...args: string[]): Promise<number> =>
        (count === 1 ? typicalRate : rate)(1, () => promisify(execFile)(process.execPath, args, { cwd: dir }));

      const playwright = path.join(repo, 'node_modules/@playwright/test/cli.js');
      const bare = { executablePath, flags: launchFlags(path.join(dir, 'profile'), false), url, count, workers };
      try {
        return {
          ours: await (through === 'library' ? time('library.mjs') : time(bin, 'run', `--workers=${workers}`)),
          peer: await time(playwright, 'test', 'tests', `--workers=${workers}`),
          limit: await time(path.join(repo, 'test/bench/bare-cdp.js'), JSON.stringify(bare)),
        };
      } finally {
        server.close();
      }
    },
  };
}

export const shortRoutines: Group = {
  name: 'short routines',
  unit: 'runs',
  rows: [
    row('one, command', 1, 1, 'command'),
    row('one, library', 1, 1, 'library'),
    row('30 on 2 workers, command', 30, 2, 'command'),
    row('30 on 2 workers, library', 30, 2, 'library'),
  ],
};
