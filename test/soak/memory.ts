// Long runs keep memory flat. These take minutes, so `npm run soak` runs them, and `npm test` does not.
import { execFileSync } from 'node:child_process';
import test from '../ava.ts';
import { mcp } from '../mcp.ts';
import { loop } from '../pages.ts';
import { project } from '../project.ts';

const GAME = {
  'harness.yaml': 'offline: true\nviewport: 400x300\nstate: state\n',
  'index.html': loop(
    'const g = canvas.getContext("2d");',
    `g.clearRect(0, 0, 400, 300);
     g.fillText('Frame ' + state.frames, 9, 20);
     console.log('frame', state.frames);
     __HARNESS__.signal('tick');`,
  ),
};
/** Heaps swell and shrink by tens of megabytes as they please. A leak of 150 bytes a frame is over this. */
const MOST_GROWTH_MB = 80;

/** The memory of a process and all that it has started. */
function megabytesUnder(pid) {
  const table = execFileSync('ps', ['-e', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const rows = table.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const sum = (id) =>
    rows.reduce((total, [own, parent, kb]) => total + (own === id ? kb : parent === id ? sum(own) : 0), 0);
  return Math.round(sum(pid) / 1024);
}

/** Does `round` ten times, and compares the last rounds with those after the warm-up. */
async function staysFlat(t, pid, round) {
  const sizes = [];
  while (sizes.length < 10) {
    await round();
    sizes.push(megabytesUnder(pid));
  }
  t.log(`MB after each tenth: ${sizes.join(', ')}`);
  t.true(Math.min(...sizes.slice(-2)) - Math.max(...sizes.slice(1, 4)) < MOST_GROWTH_MB);
}

test('a million frames that draw, log and signal', async (t) => {
  const { call, pid } = await mcp(t, project(t, GAME));
  await call('play_start');
  await staysFlat(t, pid, () => call('game_observe', { frames: 100_000, watch: '$state.frames' }));
  const { frame, snapshot } = (await call('game_observe')).result;
  t.is(frame, 1_000_000);
  const { missed, logs, more } = (await call('read_logs')).result;
  t.is(missed + logs.length + more, snapshot.frames);
});

test('500 runs over MCP', async (t) => {
  const { call, pid } = await mcp(t, project(t, GAME));
  await staysFlat(t, pid, async () => {
    for (let run = 0; run < 50; run++) {
      const { result } = await call('game_run', { steps: { key: 'a' }, until: '$state.frames > 20' });
      t.is(result.status, 'pass', result.verdict);
    }
  });
});
