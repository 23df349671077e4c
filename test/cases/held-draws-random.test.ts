// Random programs of canvas calls must give the same pixels, answers and errors held, drawn, and with no probe at all.
import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import test from '../ava.ts';
import { openWorlds } from '../drawing.ts';

// A longer hunt, which cuts down what it finds:
// DRAW_SEED=2 DRAW_EFFORT=20 DRAW_SHRINK=1 npx ava test/cases/held-draws-random.test.ts
const seed = Number(process.env.DRAW_SEED ?? 1);
const effort = Number(process.env.DRAW_EFFORT ?? 1);

/** How often each call of test/games/calls is made. */
const FLAT = {
  12: 'frame clear sprite',
  6: 'plain panel backBuffer cover coverByImage rect image paint style restore beginPath line setTransform',
  3: 'coverByPath almostClear text save arc move set sameSize look',
  1: `idle put reset roundRect clip turn dash resize ask measure read encode misuse newPattern newGradient newBitmap
    addStop movePattern growPath newPath reload`,
};
const WEBGL = {
  12: 'pass effect frame glClear triangle bind texture',
  6: 'sample use uploadCanvas blit',
  3: 'vertices batch toggle scissor mask copy mipmap clearBuffer clear sprite image coverByImage sameSize look',
  1: 'idle upload flip viewport attach renew glResize drawBuffers glRead glAsk glAskMore glMisuse relink read resize',
};

function programs(weights, length) {
  const names = Object.entries(weights).flatMap(([weight, list]) =>
    Array(Number(weight)).fill(list.split(/\s+/)).flat(),
  );
  const byte = fc.noBias(fc.nat(255));
  const call = fc.tuple(fc.noBias(fc.constantFrom(...names)), byte, byte, byte, byte);
  return fc.noBias(fc.array(call, { maxLength: length, size: 'max' }));
}

const contexts = (fixed = {}) =>
  fc.record({
    version: fc.constantFrom(1, 2),
    preserveDrawingBuffer: fc.boolean(),
    antialias: fc.boolean(),
    alpha: fc.boolean(),
    stencil: fc.boolean(),
    premultipliedAlpha: fc.boolean(),
    ...fixed,
  });

const worlds = await openWorlds();
test.after.always(() => worlds.close());

/** Gives the share of the draws that were dropped: agreeing proves nothing unless some were. */
async function compare(program, others, runs) {
  const play = (world, input) => worlds[world].evaluate(`calls.play(${JSON.stringify(input)}, drawing)`);
  const stats = () => worlds.held.evaluate('drawing.stats()');
  const before = await stats();
  const agree = fc.asyncProperty(fc.record(program), async (input) => {
    const [held, ...expected] = await Promise.all(['held', ...others].map((world) => play(world, input)));
    for (const [at, world] of others.entries()) deepStrictEqual({ [world]: held }, { [world]: expected[at] });
  });
  await fc.assert(agree, {
    seed,
    numRuns: runs * effort,
    includeErrorInReport: true,
    endOnFailure: !process.env.DRAW_SHRINK,
  });
  const after = await stats();
  return (after.skipped - before.skipped) / (after.calls - before.calls);
}

test('2D canvases', async (t) => {
  t.true((await compare({ calls: programs(FLAT, 500) }, ['always', 'untouched'], 100)) > 0.1);
});

test('WebGL, with 2D canvases copied to and from it', async (t) => {
  const program = { webgl: contexts(), calls: programs(WEBGL, 600) };
  t.true((await compare(program, ['always', 'untouched'], 12)) > 0.1);
});

test('a canvas on the screen is cleared as a browser clears it, whenever real frames come', async (t) => {
  const webgl = contexts({ preserveDrawingBuffer: fc.constant(false) });
  const calls = programs(
    { 4: 'triangle', 2: 'frame glRead toggle', 1: 'glClear mask scissor image copy realFrame' },
    40,
  );
  await t.notThrowsAsync(compare({ webgl, calls, shown: fc.constant(true) }, ['always', 'untouched'], 8));
});
