// Frames a second on drawing-heavy games, with a screenshot at the end.
import { readFileSync } from 'node:fs';
import { HEAVY_GAMES, heavyGame } from '../../heavy-games.ts';
import { type Group, rate } from '../bench.ts';
import { play } from '../ours.ts';
import { FRAME_MS, untilReady, withPage } from '../peer.ts';

/** Half a minute of play. */
const FRAMES = 1800;
/** Playwright would need minutes for that, so it plays for about this long. */
const PEER_MS = 3000;

const noDrawing = readFileSync(new URL('../no-drawing.js', import.meta.url), 'utf8');

function peer(settings): Promise<number> {
  return withPage(settings.game, async (page) => {
    await untilReady(page, settings);
    const play = (count: number): Promise<number> =>
      rate(count, async () => {
        await page.clock.runFor(count * FRAME_MS);
        await page.screenshot();
      });
    // The first frames, which also compile shaders, only say how many to play.
    await play(1);
    return play(Math.max(10, Math.round(((await play(4)) * PEER_MS) / 1000)));
  });
}

/** With the screenshot at the end, and without. */
async function limit(settings): Promise<{ whole: number; unpictured: number }> {
  const use = async (page) => {
    await untilReady(page, settings, () => page.evaluate('stepFrames(1)'));
    let unpictured = 0;
    const whole = await rate(FRAMES, async () => {
      unpictured = await rate(FRAMES, () => page.evaluate(`stepFrames(${FRAMES})`));
      await page.screenshot();
    });
    return { whole, unpictured };
  };
  return withPage(settings.game, use, { script: `{${noDrawing}}`, args: ['--disable-accelerated-2d-canvas'] });
}

export const frames: Group = {
  name: 'frames',
  unit: 'frames',
  rows: HEAVY_GAMES.map((name) => ({
    name,
    async measure(dir) {
      const settings = await heavyGame(name, dir);
      const wait = { wait: { frames: FRAMES } };
      const ours = async (...steps: object[]) =>
        (await play(dir, { ...settings, steps, expect: `state.frame >= ${FRAMES * 0.9}` })).metrics;
      const { framesPerSecond, draws } = await ours(wait, { screenshot: 'last' });
      const { whole, unpictured } = await limit(settings);
      // The limit's screenshot is of an empty canvas, and ours has a frame to draw.
      const note = [
        `${(unpictured / (await ours(wait)).framesPerSecond).toFixed(2)}× before the screenshot`,
        `${((100 * draws.skipped) / draws.calls).toFixed(1)}% of draws dropped`,
      ].join(', ');
      return { ours: framesPerSecond, peer: await peer(settings), limit: whole, note };
    },
  })),
};
