// A check on every frame, and input on every frame: on a game that draws next to nothing, and on a heavy one.
import { heavyGame } from '../../heavy-games.ts';
import { writeFiles } from '../../project.ts';
import { type Group, type Row, rate } from '../bench.ts';
import { play } from '../ours.ts';
import { FRAME_MS, untilReady, withPage } from '../peer.ts';

const FRAMES = 1800;
const PEER_FRAMES = 90;

const LIGHT_GAME = `<!doctype html><canvas width="1280" height="720"></canvas><script>
window.state = { frame: 0, moves: 0 };
const g = document.querySelector('canvas').getContext('2d');
addEventListener('pointermove', () => state.moves++);
requestAnimationFrame(function loop() {
  requestAnimationFrame(loop);
  g.clearRect(0, 0, 1280, 720);
  g.fillRect(state.frame++ % 1280, 300, 40, 40);
});
</script>`;

async function settingsOf(name: string, dir: string) {
  if (name !== 'light') return heavyGame(name, dir);
  writeFiles(dir, { 'index.html': LIGHT_GAME });
  return { game: { root: dir, entry: 'index.html' }, ready: 'state.frame > 0' };
}

function row(job: string, game: string, routine: object, peerFrame: (page, frame: number) => Promise<unknown>): Row {
  return {
    name: `${job}, ${game}`,
    async measure(dir) {
      const settings = await settingsOf(game, dir);
      const { metrics } = await play(dir, { ...settings, ...routine });
      const peer = await withPage(settings.game, async (page) => {
        await untilReady(page, settings);
        return rate(PEER_FRAMES, async () => {
          for (let frame = 0; frame < PEER_FRAMES; frame++) await peerFrame(page, frame);
          await page.screenshot();
        });
      });
      return { ours: metrics.framesPerSecond, peer };
    },
  };
}

function check(game: string): Row {
  // A light game would be done in less time than its screenshot takes. This way both sides play for about as long.
  const frames = game === 'light' ? 10 * FRAMES : FRAMES;
  const steps = [{ wait: { frames } }, { screenshot: 'last' }];
  return row('check', game, { steps, fail: 'state.frame < 0', expect: 'state.frame > 0' }, async (page) => {
    await page.clock.runFor(FRAME_MS);
    await page.evaluate('state.frame < 0');
  });
}

function drag(game: string): Row {
  const steps = [{ drag: { x: 10, y: 10, to: { x: 1270, y: 700 }, frames: FRAMES } }, { screenshot: 'last' }];
  return row('drag', game, { steps, expect: `state.moves >= ${FRAMES}` }, async (page, frame) => {
    await page.mouse.move(10 + frame, 10 + frame);
    if (frame === 0) await page.mouse.down();
    await page.clock.runFor(FRAME_MS);
  });
}

const FOLLOWER = `export function tick(bot) {
  bot.moveTo({ x: 10 + (bot.state.frame % 1200), y: 300 });
  if (bot.frame === ${FRAMES}) bot.done(bot.state.moves >= ${FRAMES}, 'followed the square');
}`;

/** Reads the state and moves the mouse by it. */
function bot(game: string): Row {
  const routine = { state: 'state', steps: [{ bot: { file: 'follower', maxFrames: FRAMES } }, { screenshot: 'last' }] };
  const { name, measure } = row('bot', game, routine, async (page) => {
    await page.mouse.move(10 + ((await page.evaluate('state.frame')) % 1200), 300);
    await page.clock.runFor(FRAME_MS);
  });
  return {
    name,
    measure(dir) {
      writeFiles(dir, { 'design/tests/bots/follower.ts': FOLLOWER });
      return measure(dir);
    },
  };
}

export const everyFrame: Group = {
  name: 'every frame',
  unit: 'frames',
  rows: [check('light'), check('pixi'), drag('light'), drag('sprites'), bot('light'), bot('sprites')],
};
